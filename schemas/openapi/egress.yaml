openapi: 3.1.0
info:
  title: shimpz.postern-egress/v1
  version: 0.2.0
  description: Makes provider calls and screens what comes back. Internal to a Space.
servers:
  - url: http://127.0.0.1:7082
security:
  - bearer: []
paths:
  /healthz:
    $ref: "common.yaml#/components/pathItems/Health"
  /v1/driver:
    $ref: "common.yaml#/components/pathItems/Metadata"
  /v1/calls:
    post:
      operationId: call.relay
      summary: Decide and make one provider call. Never repeat it.
      x-callers: [controller]
      parameters:
        - name: reply
          in: query
          description: With `bytes`, the answer has the form of /v1/calls/binary.
          schema: {enum: [bytes]}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [grant, ordinal, remaining_ms, frame]
              properties:
                grant: {$ref: "#/components/schemas/Grant"}
                ordinal: {type: integer, minimum: 1}
                remaining_ms: {type: integer, minimum: 0, maximum: 120000}
                frame: {description: "The frame as the Action wrote it, well formed or not"}
      responses:
        "200":
          description: How the call ended
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [reply, outcome, reason]
                properties:
                  reply: {type: object, description: Exactly what the Action gets}
                  outcome: {enum: [answered, refused, credential-missing, unavailable, failed]}
                  reason: {type: string}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/frames:
    post:
      operationId: frame.screen
      summary: Screen an Action's terminal frame
      x-callers: [controller]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [grant, frame]
              properties:
                grant: {$ref: "#/components/schemas/Grant"}
                frame: {description: "The frame as the Action wrote it, well formed or not"}
      responses:
        "200":
          description: The verdict
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [verdict]
                properties:
                  verdict: {enum: [clean, refused]}
                  failure: {$ref: "common.yaml#/components/schemas/Failure"}
                  reason: {type: string}
                  found: {$ref: "common.yaml#/components/schemas/Texts"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/calls/binary:
    post:
      operationId: call.relay-binary
      summary: The same as /v1/calls, with bodies of up to 32 MiB. Each message is its JSON on one line, and then the body's bytes.
      x-callers: [controller]
      requestBody:
        required: true
        content:
          application/octet-stream: {}
      responses:
        "200":
          description: The report, and then the reply's body
          content:
            application/octet-stream: {}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/notifications:
    post:
      operationId: notification.send
      summary: Send a webhook's message, under the same address guard as a provider call
      x-callers: [controller]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [team, frame]
              properties:
                team: {$ref: "common.yaml#/components/schemas/TeamId"}
                frame: {type: object}
      responses:
        "200":
          description: Nothing of the receiver's reply but its status
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [delivered, result]
                properties:
                  delivered: {type: boolean}
                  result: {type: string}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/client-documents:
    post:
      operationId: client.read
      summary: Fetch an OAuth client's metadata document
      x-callers: [controller]
      requestBody:
        content:
          application/json: {schema: {type: object, required: [team, url]}}
      responses:
        "200":
          description: Whether it was delivered, and the document or the reason as result
          content:
            application/json:
              schema: {type: object}
        default: {$ref: "common.yaml#/components/responses/Problem"}
components:
  securitySchemes:
    bearer: {$ref: "common.yaml#/components/securitySchemes/bearer"}
  schemas:
    Grant:
      type: object
      additionalProperties: false
      required: [team, digest, action, operation_id, authorized, read_only, allow_post, held]
      properties:
        team: {$ref: "common.yaml#/components/schemas/TeamId"}
        digest: {$ref: "common.yaml#/components/schemas/Digest"}
        action: {$ref: "common.yaml#/components/schemas/Id"}
        operation_id: {type: string}
        authorized: {type: boolean}
        read_only: {type: boolean}
        allow_post: {type: boolean}
        held: {$ref: "common.yaml#/components/schemas/Texts"}
        pins: {$ref: "common.yaml#/components/schemas/Texts"}
        bindings: {$ref: "common.yaml#/components/schemas/Texts"}
        rules:
          description: The Team's rules that are left for the request to decide, and the approvals given
          type: object
          additionalProperties: false
          required: [list, asks_by_default, approved]
          properties:
            list: {type: array, items: {type: object}}
            asks_by_default: {type: boolean}
            approved: {type: boolean}
            approved_request: {$ref: "common.yaml#/components/schemas/Digest"}
