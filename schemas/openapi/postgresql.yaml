openapi: 3.0.3
info:
  title: shimpz.postgresql/v1
  version: 3.0.0
  description: A database for each Capsule and each of its Assistants. See docs/services.md.
paths:
  /v1/capsules/provision:
    post:
      operationId: capsule.provision
      security: [{provisioner: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [capsule_id, principal_token]
              properties:
                capsule_id: {$ref: "#/components/schemas/CapsuleId"}
                principal_token: {type: string, pattern: "^[0-9a-f]{64}$"}
      responses:
        "200": {$ref: "#/components/responses/Access"}
        default: {$ref: "#/components/responses/Error"}
  /v1/capsules/apps/create:
    post:
      operationId: capsule.app.create
      security: [{principal: []}]
      requestBody: {$ref: "#/components/requestBodies/App"}
      responses:
        "200": {$ref: "#/components/responses/Access"}
        default: {$ref: "#/components/responses/Error"}
  /v1/capsules/apps/drop:
    post:
      operationId: capsule.app.drop
      security: [{principal: []}]
      requestBody: {$ref: "#/components/requestBodies/App"}
      responses:
        "200":
          description: Neither the role nor the database exists.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [dropped, trace_id]
                properties:
                  dropped: {type: string}
                  already_absent: {type: boolean, enum: [true]}
                  trace_id: {$ref: "#/components/schemas/TraceId"}
        default: {$ref: "#/components/responses/Error"}
  /v1/capsules/drop:
    post:
      operationId: capsule.drop
      security: [{principal: []}]
      requestBody: {$ref: "#/components/requestBodies/Capsule"}
      responses:
        "200":
          description: The Capsule has no database left, and its principal is retired.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [dropped, trace_id]
                properties:
                  dropped: {type: array, items: {type: string}}
                  trace_id: {$ref: "#/components/schemas/TraceId"}
        default: {$ref: "#/components/responses/Error"}
  /v1/capsules/finalize:
    post:
      operationId: capsule.finalize
      security: [{provisioner: []}]
      requestBody: {$ref: "#/components/requestBodies/Capsule"}
      responses:
        "200":
          description: The registry has no record of the Capsule.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [finalized, trace_id]
                properties:
                  finalized: {type: boolean, enum: [true]}
                  trace_id: {$ref: "#/components/schemas/TraceId"}
        default: {$ref: "#/components/responses/Error"}
components:
  securitySchemes:
    provisioner: {type: http, scheme: bearer}
    principal: {type: http, scheme: bearer}
  schemas:
    CapsuleId: {type: string, pattern: "^[a-z0-9_]{1,40}$"}
    TraceId: {type: string, pattern: "^[0-9a-f]{32}$"}
  requestBodies:
    Capsule:
      required: true
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [capsule_id]
            properties:
              capsule_id: {$ref: "#/components/schemas/CapsuleId"}
    App:
      required: true
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [capsule_id, app_id]
            properties:
              capsule_id: {$ref: "#/components/schemas/CapsuleId"}
              app_id: {type: string, pattern: "^[a-z0-9][a-z0-9-]{0,39}$"}
  responses:
    Access:
      description: The connection URL, which holds a password.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [database_url, created, trace_id]
            properties:
              database_url: {type: string}
              created: {type: boolean}
              trace_id: {$ref: "#/components/schemas/TraceId"}
    Error:
      description: A refusal or a failure.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [error]
            properties:
              error: {type: string}
