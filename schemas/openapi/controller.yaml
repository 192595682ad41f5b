openapi: 3.1.0
info:
  title: shimpz.postern-controller/v1
  version: 0.2.0
  description: What Brains, Captains and the operator call.
servers:
  - url: http://127.0.0.1:8080
security:
  - bearer: []
paths:
  /healthz:
    $ref: "common.yaml#/components/pathItems/Health"
    servers:
      - url: http://127.0.0.1:7080
  /v1/driver:
    $ref: "common.yaml#/components/pathItems/Metadata"
    servers:
      - url: http://127.0.0.1:7080
  /v1/teams:
    post:
      operationId: team.create
      summary: Create a Team
      x-callers: [operator]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [team]
              properties:
                team: {$ref: "common.yaml#/components/schemas/TeamId"}
      responses:
        "201":
          description: The tokens are shown only here
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                title: NewTeam
                required: [team, captain_token, brain_token]
                properties:
                  team: {$ref: "common.yaml#/components/schemas/TeamId"}
                  captain_token: {type: string}
                  brain_token: {type: string}
                  enrolment_url: {type: string}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/settings:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    get:
      operationId: settings.read
      summary: Read a Team's settings
      x-callers: [captain, operator]
      responses:
        "200":
          description: The settings
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Settings"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
    patch:
      operationId: settings.update
      summary: Change some settings
      x-callers: [captain, operator]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                locale: {enum: [en, ar, de, es, fr, ja, pt, zh]}
                confirm_mutating: {type: boolean}
                request_lifetime: {type: string, description: "How long requests wait, such as 8h, or default"}
                keep_inputs: {type: boolean}
      responses:
        "200":
          description: All the settings
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Settings"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/tokens:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    get:
      operationId: token.list
      summary: List tokens
      x-callers: [captain, operator]
      responses:
        "200":
          description: Never the values
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                title: TokenList
                required: [tokens]
                properties:
                  tokens:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      title: Token
                      required: [id, role, issued_at]
                      properties:
                        id: {type: string}
                        role: {enum: [captain, brain, approver]}
                        name: {type: string}
                        used_at: {$ref: "common.yaml#/components/schemas/Time"}
                        paused: {type: boolean}
                        issued_at: {$ref: "common.yaml#/components/schemas/Time"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
    post:
      operationId: token.create
      summary: Issue a token
      x-callers: [captain, operator]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [role]
              properties:
                role: {enum: [captain, brain, approver]}
                name: {type: string, description: "Unique in the Team; the default is the token's id"}
      responses:
        "201":
          description: The value is shown only here
          content:
            application/json:
              schema: {$ref: "#/components/schemas/IssuedToken"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/tokens/{id}:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/id"
    delete:
      operationId: token.revoke
      summary: Revoke a token
      x-callers: [captain, operator]
      responses:
        "200":
          description: It no longer works
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [id, status]
                properties:
                  id: {type: string}
                  status: {type: string, const: revoked}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/tokens/{id}/rotate:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/id"
    post:
      operationId: token.rotate
      summary: Give a token a new value
      x-callers: [captain, operator]
      responses:
        "200":
          description: The old value no longer works
          content:
            application/json:
              schema: {$ref: "#/components/schemas/IssuedToken"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/factors:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    get:
      operationId: factor.list
      summary: List enrolled factors
      x-callers: [captain, operator]
      responses:
        "200":
          description: Their kinds
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                title: FactorList
                required: [factors]
                properties:
                  factors:
                    type: array
                    items: {enum: [password, totp]}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/factors/password:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    post:
      operationId: factor.password.enrol
      summary: Enrol or replace the password
      x-callers: [captain, operator]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [password]
              properties:
                password: {type: string, minLength: 12, maxLength: 1024}
                current: {type: string}
      responses:
        "200":
          description: Enrolled
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [factor]
                properties:
                  factor: {type: string, const: password}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/factors/totp:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    post:
      operationId: factor.totp.enrol
      summary: Enrol or replace the authenticator
      x-callers: [captain, operator]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                current: {type: string}
      responses:
        "200":
          description: The seed is shown only here
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                title: TotpSeed
                required: [factor, secret, uri]
                properties:
                  factor: {type: string, const: totp}
                  secret: {type: string}
                  uri: {type: string}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/artifacts:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    post:
      operationId: artifact.build
      summary: Build an Assistant for review
      x-callers: [captain, operator]
      requestBody: {$ref: "common.yaml#/components/requestBodies/Upload"}
      responses:
        "200":
          description: Nothing is installed yet
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Review"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/artifacts/{digest}:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/digest"
    get:
      operationId: artifact.review
      summary: Read a review again
      x-callers: [captain, operator]
      responses:
        "200":
          description: The review
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Review"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/assistants:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    get:
      operationId: assistant.list
      summary: List installed Assistants
      x-callers: [captain, operator]
      responses:
        "200":
          description: The installs
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                title: InstallList
                required: [assistants]
                properties:
                  assistants:
                    type: array
                    items: {$ref: "#/components/schemas/Install"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/assistants/{assistant}:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/assistant"
    put:
      operationId: assistant.install
      summary: Install a reviewed digest
      x-callers: [captain, operator]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [digest]
              properties:
                digest: {$ref: "common.yaml#/components/schemas/Digest"}
                replaces: {$ref: "common.yaml#/components/schemas/Digest"}
                expected_revision: {$ref: "#/components/schemas/Revision"}
                only: {type: array, items: {type: string}, description: "Ids of Actions, or group:ID for a group of imported ones"}
                read_only: {type: boolean}
                allow_post: {$ref: "common.yaml#/components/schemas/Ids"}
                pins: {$ref: "common.yaml#/components/schemas/Texts"}
                featured: {$ref: "common.yaml#/components/schemas/Ids"}
                bindings: {$ref: "common.yaml#/components/schemas/Texts"}
                clear_narrowing: {type: boolean}
      responses:
        "200":
          description: Installed
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Install"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
    delete:
      operationId: assistant.uninstall
      summary: Uninstall an Assistant and remove its secrets
      x-callers: [captain, operator]
      responses:
        "200":
          description: Gone
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                title: Uninstalled
                required: [assistant, status]
                properties:
                  warnings: {$ref: "common.yaml#/components/schemas/Texts"}
                  assistant: {$ref: "common.yaml#/components/schemas/Id"}
                  status: {type: string, const: uninstalled}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/assistants/{assistant}/rollback:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/assistant"
    post:
      operationId: assistant.rollback
      summary: Undo the latest install
      x-callers: [captain, operator]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                replaces: {$ref: "common.yaml#/components/schemas/Digest"}
                expected_revision: {$ref: "#/components/schemas/Revision"}
      responses:
        "200":
          description: The version now installed
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Install"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/assistants/{assistant}/plan:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/assistant"
    post:
      operationId: artifact.review-plan
      summary: Show what an install or a rollback would change
      x-callers: [captain, operator]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              description: Either rollback alone, or a digest with the limits that an install takes
              properties:
                rollback: {type: boolean, const: true}
                digest: {$ref: "common.yaml#/components/schemas/Digest"}
                only: {type: array, items: {type: string}, description: "Ids of Actions, or group:ID for a group of imported ones"}
                read_only: {type: boolean}
                allow_post: {$ref: "common.yaml#/components/schemas/Ids"}
                pins: {$ref: "common.yaml#/components/schemas/Texts"}
                featured: {$ref: "common.yaml#/components/schemas/Ids"}
                bindings: {$ref: "common.yaml#/components/schemas/Texts"}
                clear_narrowing: {type: boolean}
      responses:
        "200":
          description: The review, with its plan
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Review"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/assistants/{assistant}/resume:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/assistant"
    post:
      operationId: assistant.resume
      summary: End the suspension of an Assistant's credentials
      x-callers: [captain, operator]
      responses:
        "200":
          description: Nothing is suspended
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Install"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/assistants/{assistant}/stored-inputs:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/assistant"
    get:
      operationId: input.list
      summary: List Stored Inputs
      x-callers: [captain, operator]
      responses:
        "200":
          description: Never the values
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                title: StoredInputList
                required: [stored_inputs]
                properties:
                  stored_inputs:
                    type: array
                    items: {$ref: "#/components/schemas/StoredInput"}
                  unused_stored_inputs: {$ref: "#/components/schemas/UnusedStoredInputs"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/assistants/{assistant}/stored-inputs/{id}:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/assistant"
      - $ref: "common.yaml#/components/parameters/id"
    put:
      operationId: input.write
      summary: Set a Stored Input
      x-callers: [captain, operator]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [value]
              properties:
                value: {$ref: "common.yaml#/components/schemas/SecretValue"}
                expected_generation: {$ref: "common.yaml#/components/schemas/ExpectedGeneration"}
      responses:
        "200":
          description: Stored
          content:
            application/json:
              schema: {$ref: "#/components/schemas/StoredInput"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
    delete:
      operationId: input.remove
      summary: Remove a Stored Input
      x-callers: [captain, operator]
      requestBody: {$ref: "common.yaml#/components/requestBodies/ExpectedGeneration"}
      responses:
        "200":
          description: No value is held
          content:
            application/json:
              schema: {$ref: "#/components/schemas/StoredInput"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/actions:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    get:
      operationId: action.list
      summary: List Actions
      x-callers: [brain, captain, operator]
      responses:
        "200":
          description: Each with its schemas
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                title: ActionList
                required: [actions]
                properties:
                  actions:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      title: Action
                      required: [assistant, action, description, effect, input_schema, output_schema]
                      properties:
                        assistant: {$ref: "common.yaml#/components/schemas/Id"}
                        action: {$ref: "common.yaml#/components/schemas/Id"}
                        description: {type: string}
                        effect: {enum: [read_only, mutating]}
                        input_schema: {type: object}
                        output_schema: {type: object}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/assistants/{assistant}/actions/{action}:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/assistant"
      - {name: action, in: path, required: true, schema: {$ref: "common.yaml#/components/schemas/Id"}}
    post:
      operationId: action.invoke
      summary: Invoke an Action
      x-callers: [brain, captain, operator]
      parameters:
        - {name: Idempotency-Key, in: header, schema: {type: string, pattern: "^[ -~]{1,255}$"}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [input]
              properties:
                input: {type: object}
      responses:
        "200":
          description: Completed
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Operation"}
        "202":
          description: Waiting for a person, or still executing for an earlier call with this key
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Operation"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/mcp:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    post:
      operationId: mcp.serve
      summary: One Model Context Protocol message, as JSON-RPC
      x-callers: [brain]
      requestBody:
        required: true
        content:
          application/json: {}
      responses:
        "200":
          description: A JSON-RPC response, or an array of them for a batch
          content:
            application/json:
              schema: {type: [object, array]}
        "202":
          description: A notification was taken
        "4XX":
          description: A JSON-RPC error
          content:
            application/json:
              schema: {type: object}
        default: {$ref: "common.yaml#/components/responses/Problem"}
    get:
      operationId: mcp.serve-get
      summary: Listen for changes to the list of tools
      x-callers: [brain]
      responses:
        "200":
          description: Server-sent events, until the client leaves or its token ends
          content:
            text/event-stream: {}
        "405":
          description: The request does not accept text/event-stream
          content:
            application/json:
              schema: {type: object}
        default: {$ref: "common.yaml#/components/responses/Problem"}
    delete:
      operationId: mcp.serve-delete
      summary: There is no session to end
      x-callers: [brain]
      responses:
        "405":
          description: Always
          content:
            application/json:
              schema: {type: object}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/files:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    post:
      operationId: file.upload
      summary: Upload a file for an Action
      x-callers: [brain, captain, operator]
      parameters:
        - {name: name, in: query, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          "*/*": {}
      responses:
        "201":
          description: Pass its id as the input
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                title: StoredFile
                required: [id, name, media_type, size, sha256, expires_at]
                properties:
                  id: {type: string, pattern: "^[0-9a-f]{32}$"}
                  name: {type: string}
                  media_type: {type: string}
                  size: {type: integer, minimum: 1, maximum: 33554432}
                  sha256: {type: string}
                  expires_at: {$ref: "common.yaml#/components/schemas/Time"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/files/{id}:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/id"
    get:
      operationId: file.read
      summary: Download a provider's reply that became a file. An agent can read only its own.
      x-callers: [brain, captain, operator]
      parameters:
        - {name: Range, in: header, description: "One range, such as bytes=0-1023", schema: {type: string}}
      responses:
        "200":
          description: The file
          content:
            application/octet-stream: {}
        "206":
          description: The range
          content:
            application/octet-stream: {}
        default: {$ref: "common.yaml#/components/responses/Problem"}
    delete:
      operationId: file.remove
      summary: Remove a file
      x-callers: [brain, captain, operator]
      responses:
        "200":
          description: Gone
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [id, status]
                properties:
                  id: {type: string}
                  status: {type: string, const: removed}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/requests:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    get:
      operationId: request.list
      summary: List what waits for the Captain
      x-callers: [approver, captain, operator]
      responses:
        "200":
          description: Newest first
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                title: RequestList
                required: [requests]
                properties:
                  requests:
                    type: array
                    items: {$ref: "#/components/schemas/Request"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/requests/{id}:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/id"
    get:
      operationId: request.read
      summary: Read an open request
      x-callers: [approver, captain, operator]
      responses:
        "200":
          description: With the exact input
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Request"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
    post:
      operationId: request.answer
      summary: Answer a request; false denies it
      x-callers: [approver, captain, operator]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [value]
              properties:
                value: {type: [boolean, string, array], items: {type: string}}
                operation_id: {$ref: "common.yaml#/components/schemas/Uuid"}
      responses:
        "200":
          description: The operation after the attempt that followed
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Operation"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/operations:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    get:
      operationId: operation.list
      summary: List operations, without their results
      x-callers: [brain, captain, operator]
      parameters:
        - {name: status, in: query, schema: {enum: [waiting, executing, completed, no_effect, uncertain, failed, denied, expired, refused]}}
        - {name: agent, in: query, schema: {type: string}}
        - {name: assistant, in: query, schema: {type: string}}
        - {name: action, in: query, description: "* stands for any text", schema: {type: string}}
        - {name: target, in: query, description: Text within a request's URL, schema: {type: string}}
        - {name: approver, in: query, schema: {type: string}}
        - {name: since, in: query, description: "A time, or a duration before now", schema: {type: string}}
        - {name: until, in: query, description: "A time, or a duration before now", schema: {type: string}}
        - {name: refused, in: query, description: Only those with a refusal, schema: {type: boolean}}
        - {name: after, in: query, schema: {$ref: "common.yaml#/components/schemas/Uuid"}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
      responses:
        "200":
          description: Newest first; pass next as after
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                title: OperationList
                required: [operations]
                properties:
                  operations:
                    type: array
                    items: {$ref: "#/components/schemas/Operation"}
                  next: {$ref: "common.yaml#/components/schemas/Uuid"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/operations/{id}:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/id"
    get:
      operationId: operation.read
      summary: Read an operation
      x-callers: [brain, captain, operator]
      parameters:
        - {name: wait, in: query, schema: {type: integer, minimum: 0, maximum: 50, default: 0}}
      responses:
        "200":
          description: Once it has ended, or wait seconds have passed
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Operation"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/operations/{id}/resolution:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/id"
    post:
      operationId: operation.resolve
      summary: Say what became of an uncertain operation
      x-callers: [captain, operator]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [outcome]
              properties:
                outcome: {enum: [occurred, not_occurred]}
      responses:
        "200":
          description: Settled
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Operation"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    delete:
      operationId: team.delete
      summary: Delete a Team from every Service
      x-callers: [operator]
      responses:
        "200":
          description: Nothing of it is left
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [team, status]
                properties:
                  team: {$ref: "common.yaml#/components/schemas/TeamId"}
                  status: {type: string, const: deleted}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/events:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    get:
      operationId: events.read
      summary: Read the Team's names at the event broker
      x-callers: [captain, operator]
      responses:
        "200":
          description: With its shares
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Events"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/events/principal:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    post:
      operationId: events.connect
      summary: Give the Team its user, with a new password
      x-callers: [captain, operator]
      responses:
        "200":
          description: With the password, which is not shown again
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Events"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
    delete:
      operationId: events.disconnect
      summary: Remove the user and its rights
      x-callers: [captain, operator]
      responses:
        "200":
          description: It can read nothing
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Events"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/events/shares/{topic}/{reader}:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - {name: topic, in: path, required: true, schema: {type: string}}
      - {name: reader, in: path, required: true, schema: {$ref: "common.yaml#/components/schemas/TeamId"}}
    put:
      operationId: events.share
      summary: Let another Team read one topic
      x-callers: [captain, operator]
      responses:
        "200":
          description: Shared
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Share"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
    delete:
      operationId: events.unshare
      summary: End a share
      x-callers: [captain, operator]
      responses:
        "200":
          description: Not shared
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Share"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/audit/{chain}:
    parameters:
      - {name: chain, in: path, required: true, schema: {enum: [controller, credential]}}
    get:
      operationId: audit.read
      summary: Read an audit chain
      x-callers: [operator]
      parameters:
        - {name: after, in: query, schema: {type: integer, minimum: 0}}
      responses:
        "200":
          description: Up to 1000 links; none at the end
          content:
            application/json:
              schema: {$ref: "common.yaml#/components/schemas/AuditPage"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/keys/reseal:
    post:
      operationId: key.reseal
      summary: Move records to the active keys for a few seconds
      x-callers: [operator]
      responses:
        "200":
          description: What each key still seals
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                title: Resealing
                required: [controller, credential]
                properties:
                  controller: {$ref: "common.yaml#/components/schemas/KeyUse"}
                  credential: {$ref: "common.yaml#/components/schemas/KeyUse"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/capsules/{team}/drivers:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    get:
      operationId: service.list
      summary: List the Services
      x-callers: [captain, operator]
      responses:
        "200":
          description: Each with its metadata, or why it is unusable
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                title: ServiceList
                required: [drivers]
                properties:
                  drivers:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      title: ListedService
                      required: [id]
                      properties:
                        id: {type: string}
                        driver: {type: object}
                        error: {type: string}
        default: {$ref: "common.yaml#/components/responses/Error"}
  /v1/capsules/{team}/drivers/{service}:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/service"
    get:
      operationId: service.read
      summary: Read a Service's form and the Team's sets in it
      x-callers: [captain, operator]
      responses:
        "200":
          description: Never the values
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                title: Service
                required: [driver, credential_form, credentials]
                properties:
                  driver: {type: object}
                  credential_form: {type: [object, "null"]}
                  credentials:
                    type: array
                    items: {$ref: "common.yaml#/components/schemas/CredentialSet"}
                  in_force: {type: string, description: The set for calls that name none}
                  refused: {type: array, items: {type: string}, description: The sets whose last verification failed}
        default: {$ref: "common.yaml#/components/responses/Error"}
  /v1/capsules/{team}/drivers/{service}/credentials:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/service"
    post:
      operationId: credential.create
      summary: Check a credential at its provider, and keep it
      x-callers: [captain, operator]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [profile_id, label, values, idempotency_key]
              properties:
                profile_id: {type: string}
                label: {type: string}
                values: {type: object, additionalProperties: {type: string}}
                idempotency_key: {type: string, pattern: "^[A-Za-z0-9_-]{16,128}$"}
      responses:
        "200":
          description: The set, or the one that this key already made
          content:
            application/json:
              schema: {$ref: "common.yaml#/components/schemas/CredentialSet"}
        default: {$ref: "common.yaml#/components/responses/Error"}
  /v1/capsules/{team}/drivers/{service}/credentials/{id}:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/service"
      - $ref: "common.yaml#/components/parameters/id"
    put:
      operationId: credential.rotate
      summary: Replace a set whole
      x-callers: [captain, operator]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [profile_id, label, values, expected_generation]
              properties:
                profile_id: {type: string}
                label: {type: string}
                values: {type: object, additionalProperties: {type: string}}
                expected_generation: {type: integer, minimum: 1}
      responses:
        "200":
          description: At the next generation
          content:
            application/json:
              schema: {$ref: "common.yaml#/components/schemas/CredentialSet"}
        default: {$ref: "common.yaml#/components/responses/Error"}
    delete:
      operationId: credential.remove
      summary: Destroy a set
      x-callers: [captain, operator]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [expected_generation]
              properties:
                expected_generation: {type: integer, minimum: 1}
      responses:
        "200":
          description: Its tombstone
          content:
            application/json:
              schema: {$ref: "common.yaml#/components/schemas/CredentialSet"}
        default: {$ref: "common.yaml#/components/responses/Error"}
  /v1/capsules/{team}/drivers/{service}/credentials/{id}/verify:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/service"
      - $ref: "common.yaml#/components/parameters/id"
    post:
      operationId: credential.verify
      summary: Try a set at its provider
      x-callers: [captain, operator]
      responses:
        "200":
          description: The verdict
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                title: Verification
                required: [id, generation, verdict, trace_id]
                properties:
                  id: {type: string}
                  generation: {type: integer}
                  verdict: {enum: [valid, invalid]}
                  trace_id: {type: string}
        default: {$ref: "common.yaml#/components/responses/Error"}
  /v1/capsules/{team}/drivers/{service}/r2/upload:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/service"
    post:
      operationId: r2.upload
      summary: Store an object of up to 100 MiB
      x-callers: [captain, operator]
      parameters:
        - {name: credential_id, in: query, schema: {type: string}}
        - {name: X-R2-Filename, in: header, required: true, schema: {type: string}}
        - {name: X-R2-Expire, in: header, schema: {type: string}}
      requestBody:
        required: true
        content:
          "*/*": {}
      responses:
        "200":
          description: Anyone with the link can read it until it expires
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [key, link, size, trace_id]
                properties:
                  key: {type: string}
                  link: {type: string}
                  size: {type: integer}
                  trace_id: {type: string}
        default: {$ref: "common.yaml#/components/responses/Error"}
  /v1/capsules/{team}/drivers/{service}/r2/list:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/service"
    get:
      operationId: r2.list
      summary: List the objects below a folder
      x-callers: [captain, operator]
      parameters:
        - {name: credential_id, in: query, schema: {type: string}}
        - {name: prefix, in: query, schema: {type: string}}
        - {name: after, in: query, schema: {type: string}}
      responses:
        "200":
          description: A page; pass next as after
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [prefix, entries, trace_id]
                properties:
                  prefix: {type: string}
                  entries:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      required: [size, modtime, path]
                      properties:
                        size: {type: integer}
                        modtime: {type: string}
                        path: {type: string}
                  next: {type: string}
                  trace_id: {type: string}
        default: {$ref: "common.yaml#/components/responses/Error"}
  /v1/capsules/{team}/drivers/{service}/r2/get:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/service"
    get:
      operationId: r2.get
      summary: Fetch an object
      x-callers: [captain, operator]
      parameters:
        - {name: credential_id, in: query, schema: {type: string}}
        - {name: key, in: query, required: true, schema: {type: string}}
      responses:
        "200":
          description: Its bytes, with X-R2-Size
          content:
            application/octet-stream: {}
        default: {$ref: "common.yaml#/components/responses/Error"}
  /v1/capsules/{team}/drivers/{service}/databases/provision:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/service"
    post:
      operationId: capsule.provision
      summary: Get the Team's own database
      x-callers: [captain, operator]
      responses:
        "200":
          description: Its connection
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                properties:
                  database_url: {type: string}
                  trace_id: {type: string}
        default: {$ref: "common.yaml#/components/responses/Error"}
  /v1/capsules/{team}/drivers/{service}/databases/create:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/service"
    post:
      operationId: capsule.app.create
      summary: Create a further database
      x-callers: [captain, operator]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [app_id]
              properties:
                app_id: {type: string}
      responses:
        "200":
          description: Its connection
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [database_url, created, trace_id]
                properties:
                  database_url: {type: string}
                  created: {type: boolean}
                  trace_id: {type: string}
        default: {$ref: "common.yaml#/components/responses/Error"}
  /v1/capsules/{team}/drivers/{service}/databases/drop:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/service"
    post:
      operationId: capsule.app.drop
      summary: Drop one
      x-callers: [captain, operator]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [app_id]
              properties:
                app_id: {type: string}
      responses:
        "200":
          description: Gone
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [dropped, trace_id]
                properties:
                  dropped: {type: string}
                  already_absent: {type: boolean}
                  trace_id: {type: string}
        default: {$ref: "common.yaml#/components/responses/Error"}
  /v1/enrolments:
    post:
      operationId: passkey.invite-all
      summary: Make a link for each Team without a passkey, or one that creates the first Team
      x-callers: [operator]
      responses:
        "200":
          description: At most 20 links
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                title: EnrolmentList
                required: [admin_url, enrolments]
                properties:
                  admin_url: {type: string}
                  enrolments: {type: array, items: {$ref: "#/components/schemas/Enrolment"}}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/passkeys:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    get:
      operationId: passkey.list
      summary: List a Team's passkeys
      x-callers: [captain, operator]
      responses:
        "200":
          description: Oldest first
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                title: PasskeyList
                required: [passkeys]
                properties:
                  passkeys: {type: array, items: {$ref: "#/components/schemas/Passkey"}}
        default: {$ref: "common.yaml#/components/responses/Problem"}
    post:
      operationId: passkey.invite
      summary: Make an enrolment link, with reset after removing every passkey
      x-callers: [operator]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                reset: {type: boolean}
                role: {enum: [captain, approver]}
                clear_factors: {type: boolean, description: Also remove the password and the authenticator key}
      responses:
        "200":
          description: It works once, within an hour
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Enrolment"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/passkeys/{id}:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/id"
    delete:
      operationId: passkey.remove
      summary: Remove a passkey and end its sessions
      x-callers: [operator]
      responses:
        "200":
          description: Removed
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [id, status]
                properties:
                  id: {type: string}
                  status: {type: string, const: removed}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/assistants/{assistant}/integrations:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/assistant"
    get:
      operationId: grant.list
      summary: List an Assistant's Integrations
      x-callers: [captain, operator]
      responses:
        "200":
          description: Never a token
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                title: IntegrationList
                required: [integrations]
                properties:
                  integrations: {type: array, items: {$ref: "#/components/schemas/Integration"}}
                  unused_integrations: {type: array, items: {$ref: "#/components/schemas/Integration"}}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/assistants/{assistant}/integrations/{id}:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/assistant"
      - $ref: "common.yaml#/components/parameters/id"
    delete:
      operationId: grant.remove
      summary: Revoke and delete a grant, with force even if the provider does not confirm
      x-callers: [captain, operator]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                force: {type: boolean}
      responses:
        "200":
          description: Disconnected
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Integration"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/rules:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    get:
      operationId: rule.list
      summary: List the rules
      x-callers: [captain, operator]
      responses:
        "200":
          description: Oldest first
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RuleList"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
    post:
      operationId: rule.add
      summary: Add a rule
      x-callers: [captain, operator]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Rule"}
      responses:
        "200":
          description: The rules, with the one that was added
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RuleList"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
    put:
      operationId: rule.replace
      summary: Replace all the rules
      x-callers: [captain, operator]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RuleChange"}
      responses:
        "200":
          description: The rules as they now are
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RuleList"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/rules/{id}:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/id"
    delete:
      operationId: rule.remove
      summary: Remove a rule
      x-callers: [captain, operator]
      responses:
        "200":
          description: The rules that are left
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RuleList"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/rules/check:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    post:
      operationId: rule.check
      summary: Explain the verdict on a sample call
      x-callers: [captain, operator]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SampleCall"}
      responses:
        "200":
          description: Nothing is sent or counted
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RuleCheck"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/rules/replay:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    post:
      operationId: rule.check-replay
      summary: Show what other rules would have changed in the recent journal
      x-callers: [captain, operator]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RuleProposal"}
      responses:
        "200":
          description: Nothing is saved
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Replay"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/requests/{id}/rule:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/id"
    get:
      operationId: rule.propose
      summary: Propose a rule that allows this request and similar ones
      x-callers: [captain, operator]
      parameters:
        - {name: until, in: query, description: "A time, or a duration from now", schema: {type: string, default: 8h}}
      responses:
        "200":
          description: Nothing is saved
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Rule"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/pause:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    post:
      operationId: agent.pause
      summary: Pause one agent, or all
      x-callers: [captain, operator]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PauseTarget"}
      responses:
        "200":
          description: No further call starts
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Pause"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/resume:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    post:
      operationId: agent.resume
      summary: End a pause
      x-callers: [captain, operator]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PauseTarget"}
      responses:
        "200":
          description: It has ended
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Pause"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/webhooks:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    get:
      operationId: webhook.list
      summary: List the webhooks
      x-callers: [captain, operator]
      responses:
        "200":
          description: Never their addresses or secrets
          content:
            application/json:
              schema: {$ref: "#/components/schemas/WebhookList"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
    post:
      operationId: webhook.add
      summary: Add a webhook that is told of each new request
      x-callers: [captain, operator]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewWebhook"}
      responses:
        "201":
          description: The secret is shown only here
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Webhook"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/webhooks/{id}:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/id"
    delete:
      operationId: webhook.remove
      summary: Remove a webhook
      x-callers: [captain, operator]
      responses:
        "200":
          description: The webhooks that are left
          content:
            application/json:
              schema: {$ref: "#/components/schemas/WebhookList"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/webhooks/{id}/test:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/id"
    post:
      operationId: webhook.test
      summary: Send a test message
      x-callers: [captain, operator]
      responses:
        "200":
          description: With how the delivery ended
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Webhook"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/connections:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    get:
      operationId: connection.list
      summary: List the connections
      x-callers: [captain, operator]
      responses:
        "200":
          description: Never their values
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ConnectionList"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
    post:
      operationId: connection.create
      summary: Store a connection
      x-callers: [captain, operator]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewConnection"}
      responses:
        "200":
          description: The new connection
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Connection"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/connections/{id}:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/id"
    put:
      operationId: connection.rotate
      summary: Replace all of its values
      x-callers: [captain, operator]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ConnectionRotation"}
      responses:
        "200":
          description: At its next generation
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Connection"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
    delete:
      operationId: connection.remove
      summary: Remove a connection
      x-callers: [captain, operator]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ConnectionRemoval"}
      responses:
        "200":
          description: No call that starts afterwards uses it
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Connection"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/connections/{id}/verify:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/id"
    post:
      operationId: connection.verify
      summary: Ask the provider whether it accepts the connection
      x-callers: [captain, operator]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ConnectionProbe"}
      responses:
        "200":
          description: The verdict
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ConnectionVerdict"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/capsules/{team}/drivers/{service}/credentials/{id}/use:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/service"
      - $ref: "common.yaml#/components/parameters/id"
    post:
      operationId: credential.use
      summary: Put this set in force for calls that name none
      x-callers: [captain, operator]
      responses:
        "200":
          description: The set that is now in force
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SetInForce"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /.well-known/oauth-protected-resource/v1/teams/{team}/mcp:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    get:
      operationId: oauth.discover
      summary: The MCP endpoint's metadata (RFC 9728)
      x-callers: [visitor]
      responses:
        "200":
          description: It is the same whether or not the Team exists
          content:
            application/json:
              schema: {type: object}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /.well-known/oauth-authorization-server:
    get:
      operationId: oauth.discover-server
      summary: The authorization server's metadata (RFC 8414)
      x-callers: [visitor]
      responses:
        "200":
          description: Its endpoints
          content:
            application/json:
              schema: {type: object}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /oauth/register:
    post:
      operationId: oauth.register
      summary: Register an MCP client (RFC 7591)
      x-callers: [visitor]
      requestBody:
        content:
          application/json: {}
      responses:
        "201":
          description: A public client. Nothing is stored.
          content:
            application/json:
              schema: {type: object}
        "400":
          description: An OAuth error
          content:
            application/json:
              schema: {type: object}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /oauth/token:
    post:
      operationId: oauth.token
      summary: Redeem a code or a refresh token
      x-callers: [visitor]
      requestBody:
        content:
          application/x-www-form-urlencoded: {}
      responses:
        "200":
          description: An access token for one MCP endpoint, and the next refresh token
          content:
            application/json:
              schema: {type: object}
        "400":
          description: An OAuth error
          content:
            application/json:
              schema: {type: object}
        default: {$ref: "common.yaml#/components/responses/Problem"}
components:
  securitySchemes:
    bearer: {$ref: "common.yaml#/components/securitySchemes/bearer"}
  schemas:
    Events:
      type: object
      additionalProperties: false
      required: [brokers, mechanism, user, prefix, topics]
      properties:
        brokers: {type: array, items: {type: string}}
        mechanism: {type: string, const: SCRAM-SHA-256}
        user: {type: string}
        password: {type: string}
        prefix: {type: string}
        topics: {type: array, items: {type: string}}
        shares: {type: array, items: {$ref: "#/components/schemas/Share"}}
    Share:
      type: object
      additionalProperties: false
      required: [topic, reader]
      properties:
        topic: {type: string}
        reader: {$ref: "common.yaml#/components/schemas/TeamId"}
    Enrolment:
      type: object
      additionalProperties: false
      required: [enrolment_url]
      properties:
        team: {$ref: "common.yaml#/components/schemas/TeamId"}
        enrolment_url: {type: string}
    Passkey:
      type: object
      additionalProperties: false
      required: [id, label, created_at, used_at]
      properties:
        id: {type: string}
        role: {enum: [captain, approver]}
        label: {type: string}
        created_at: {$ref: "common.yaml#/components/schemas/Time"}
        used_at: {$ref: "common.yaml#/components/schemas/Time"}
    Integration:
      type: object
      additionalProperties: false
      required: [id, adapter, status, scopes]
      properties:
        id: {$ref: "common.yaml#/components/schemas/Id"}
        adapter: {$ref: "common.yaml#/components/schemas/Id"}
        status: {enum: [missing, connected, refresh-required, reauthorization-required]}
        granted_scopes: {$ref: "common.yaml#/components/schemas/Texts"}
        revoked: {type: boolean, description: "After a disconnection, whether the provider confirmed the revocation"}
        revision: {$ref: "#/components/schemas/Revision"}
        scopes: {$ref: "common.yaml#/components/schemas/Texts"}
    Settings:
      type: object
      additionalProperties: false
      required: [locale, confirm_mutating]
      properties:
        locale: {enum: [en, ar, de, es, fr, ja, pt, zh]}
        confirm_mutating: {type: boolean}
        request_lifetime: {type: string, description: "How long requests wait, such as 8h, or default"}
        keep_inputs: {type: boolean}
        paused: {type: boolean}
    Narrowing:
      type: object
      additionalProperties: false
      required: [read_only, allow_post]
      properties:
        only: {type: array, items: {type: string}, description: "Ids of Actions, or group:ID for a group of imported ones"}
        read_only: {type: boolean}
        allow_post: {$ref: "common.yaml#/components/schemas/Ids"}
        pins: {$ref: "common.yaml#/components/schemas/Texts"}
        featured: {$ref: "common.yaml#/components/schemas/Ids"}
        bindings: {$ref: "common.yaml#/components/schemas/Texts"}
    IssuedToken:
      type: object
      additionalProperties: false
      required: [id, role, issued_at, token]
      properties:
        id: {type: string}
        role: {enum: [captain, brain, approver]}
        name: {type: string}
        issued_at: {$ref: "common.yaml#/components/schemas/Time"}
        token: {type: string}
    StoredInput:
      type: object
      additionalProperties: false
      required: [id, status]
      properties:
        id: {$ref: "common.yaml#/components/schemas/Id"}
        status: {enum: [missing, stored]}
        generation: {type: integer}
        warnings: {$ref: "common.yaml#/components/schemas/Texts"}
        connection: {type: string, description: The name of the connection that is bound in its place}
    UnusedStoredInputs:
      type: array
      description: Values that another version left, and that this one cannot use
      items:
        type: object
        additionalProperties: false
        title: UnusedInput
        required: [id, host, generation]
        properties:
          id: {$ref: "common.yaml#/components/schemas/Id"}
          host: {type: string}
          generation: {type: integer}
    Revision:
      type: string
      description: Names a state that the caller saw. A change that expects it is refused with 409 once it has changed.
    Changes:
      type: array
      items:
        type: object
        additionalProperties: false
        title: Change
        required: [subject, description, widens]
        properties:
          subject: {type: string}
          description: {type: string}
          widens: {type: boolean}
    Install:
      type: object
      additionalProperties: false
      required: [assistant, name, version, digest, narrowing, earlier, stored_inputs]
      properties:
        assistant: {$ref: "common.yaml#/components/schemas/Id"}
        name: {type: string}
        version: {type: string}
        digest: {$ref: "common.yaml#/components/schemas/Digest"}
        narrowing: {$ref: "#/components/schemas/Narrowing"}
        earlier:
          type: array
          items: {$ref: "common.yaml#/components/schemas/Digest"}
        revision: {$ref: "#/components/schemas/Revision"}
        suspended: {$ref: "common.yaml#/components/schemas/Texts"}
        unused_stored_inputs: {$ref: "#/components/schemas/UnusedStoredInputs"}
        unused_integrations: {type: array, items: {$ref: "#/components/schemas/Integration"}}
        earlier_narrowing: {$ref: "#/components/schemas/Narrowing"}
        stored_inputs:
          type: array
          items: {$ref: "#/components/schemas/StoredInput"}
    Review:
      type: object
      additionalProperties: false
      required: [digest, assistant, hosts, stored_inputs, integrations, actions, python, platform, source, dependencies]
      properties:
        digest: {$ref: "common.yaml#/components/schemas/Digest"}
        assistant:
          type: object
          additionalProperties: false
          title: Assistant
          required: [id, version, name, summary, description, github, genesis, creators]
          properties:
            id: {$ref: "common.yaml#/components/schemas/Id"}
            version: {type: string}
            name: {type: string}
            summary: {type: string}
            description: {type: string}
            github: {type: string}
            genesis: {type: string}
            creators: {$ref: "common.yaml#/components/schemas/Texts"}
        hosts: {$ref: "common.yaml#/components/schemas/Texts"}
        stored_inputs:
          type: array
          items:
            type: object
            additionalProperties: false
            title: ReviewedInput
            required: [id, label, description, help_url, host, placement, routes]
            properties:
              id: {$ref: "common.yaml#/components/schemas/Id"}
              label: {type: string}
              description: {type: string}
              help_url: {type: string}
              host: {type: string}
              placement: {type: string}
              routes:
                type: array
                items:
                  type: object
                  additionalProperties: false
                  title: Route
                  required: [method, path]
                  properties:
                    method: {type: string}
                    path: {type: string}
                    query:
                      type: array
                      items:
                        type: object
                        additionalProperties: false
                        title: Selector
                        required: [name, values]
                        properties:
                          name: {type: string}
                          values: {$ref: "common.yaml#/components/schemas/Texts"}
        integrations:
          type: array
          items:
            type: object
            additionalProperties: false
            title: ReviewedIntegration
            required: [id, scopes]
            properties:
              id: {$ref: "common.yaml#/components/schemas/Id"}
              scopes: {$ref: "common.yaml#/components/schemas/Texts"}
              host: {type: string}
              routes: {$ref: "common.yaml#/components/schemas/Texts"}
        actions:
          type: array
          items:
            type: object
            additionalProperties: false
            title: ReviewedAction
            required: [id, description, effect, stored_inputs, integrations, input_files, human_requests]
            properties:
              id: {$ref: "common.yaml#/components/schemas/Id"}
              description: {type: string}
              effect: {enum: [read_only, mutating]}
              stored_inputs: {$ref: "common.yaml#/components/schemas/Ids"}
              integrations: {$ref: "common.yaml#/components/schemas/Ids"}
              input_files: {$ref: "common.yaml#/components/schemas/Texts"}
              open_hosts: {$ref: "common.yaml#/components/schemas/Texts"}
              routes: {$ref: "common.yaml#/components/schemas/Texts"}
              sensitive: {type: boolean, description: A route of its own may issue or reveal credentials}
              group: {type: string}
              human_requests: {$ref: "common.yaml#/components/schemas/Texts"}
        python: {type: string}
        platform: {type: string}
        source: {$ref: "common.yaml#/components/schemas/Digest"}
        dependencies: {$ref: "common.yaml#/components/schemas/Dependencies"}
        warnings: {$ref: "common.yaml#/components/schemas/Texts"}
        upgrade:
          type: object
          additionalProperties: false
          title: Upgrade
          required: [replaces, version, changes]
          properties:
            replaces: {$ref: "common.yaml#/components/schemas/Digest"}
            version: {type: string}
            changes: {$ref: "#/components/schemas/Changes"}
        plan:
          type: object
          additionalProperties: false
          title: Plan
          required: [revision, widens, narrowing, hidden, changes]
          properties:
            revision: {$ref: "#/components/schemas/Revision"}
            widens: {type: boolean}
            narrowing: {$ref: "#/components/schemas/Narrowing"}
            hidden: {$ref: "common.yaml#/components/schemas/Ids"}
            unpinned: {$ref: "common.yaml#/components/schemas/Texts"}
            changes: {$ref: "#/components/schemas/Changes"}
        shared_routes: {type: array, items: {type: string}, description: "The routes of every tool of a local MCP server, in words"}
    Request:
      type: object
      additionalProperties: false
      required: [id, operation_id, assistant, action, locale, kind, title, description, input, expires_at, url]
      properties:
        id: {$ref: "common.yaml#/components/schemas/Uuid"}
        operation_id: {$ref: "common.yaml#/components/schemas/Uuid"}
        assistant: {$ref: "common.yaml#/components/schemas/Id"}
        action: {$ref: "common.yaml#/components/schemas/Id"}
        locale: {type: string}
        kind: {enum: [confirmation, approval, "auth:password", "auth:totp", "auth:passkey", "input:text", "input:textarea", "input:phone", "input:password", "input:select", "input:choice", "input:choices"]}
        title: {type: string}
        description: {type: string}
        label: {type: string}
        required: {type: boolean}
        placeholder: {type: [string, "null"]}
        min_length: {type: integer}
        max_length: {type: integer}
        min_selections: {type: integer}
        max_selections: {type: integer}
        options:
          type: array
          items:
            type: object
            additionalProperties: false
            title: Option
            required: [value, label, description]
            properties:
              value: {type: string}
              label: {type: string}
              description: {type: [string, "null"]}
        stored_input:
          type: object
          additionalProperties: false
          title: InputHelp
          required: [id, label, description, help_url, host]
          properties:
            id: {$ref: "common.yaml#/components/schemas/Id"}
            label: {type: string}
            description: {type: string}
            help_url: {type: string}
            host: {type: string}
        integrations: {type: array, items: {$ref: "#/components/schemas/Integration"}}
        input: {type: object}
        file:
          type: object
          additionalProperties: false
          title: File
          required: [id, name, media_type, size, sha256]
          properties:
            id: {type: string, pattern: "^[0-9a-f]{32}$"}
            name: {type: string}
            media_type: {type: string}
            size: {type: integer, minimum: 1, maximum: 8388608}
            sha256: {type: string}
        expires_at: {$ref: "common.yaml#/components/schemas/Time"}
        agent: {type: string}
        rule: {type: string, description: The rule that asks}
        http_request: {$ref: "common.yaml#/components/schemas/HttpRequest"}
        already_stored: {type: boolean, description: "The secret has been stored meanwhile, so the answer is true"}
        factor_missing: {type: boolean}
        stale: {type: string, description: Why allowing it would no longer run the Action}
        earlier_answers:
          type: array
          items:
            type: object
            additionalProperties: false
            title: EarlierAnswer
            required: [question, answer]
            properties:
              question: {type: string}
              answer: {type: string}
        url: {type: string}
    Operation:
      type: object
      additionalProperties: false
      required: [operation_id, assistant, action, status, calls, caller, digest, attempts, created_at]
      properties:
        operation_id: {$ref: "common.yaml#/components/schemas/Uuid"}
        assistant: {$ref: "common.yaml#/components/schemas/Id"}
        action: {$ref: "common.yaml#/components/schemas/Id"}
        status: {enum: [waiting, executing, completed, no_effect, uncertain]}
        result: {type: object}
        error: {$ref: "common.yaml#/components/schemas/Problem"}
        calls: {$ref: "common.yaml#/components/schemas/Calls"}
        request: {$ref: "#/components/schemas/Request"}
        url: {type: string}
        resolved_by: {type: string}
        disposition: {enum: [waiting, executing, completed, incomplete, failed, denied, expired, refused, uncertain], description: The status in more detail}
        agent: {type: string, description: The caller's name}
        input: {type: object}
        rule: {type: string, description: The rule that decided before the first attempt}
        approved_by: {type: string}
        denied_by: {type: string}
        warnings: {$ref: "common.yaml#/components/schemas/Texts"}
        caller: {type: string}
        digest: {$ref: "common.yaml#/components/schemas/Digest"}
        attempts: {type: integer}
        created_at: {$ref: "common.yaml#/components/schemas/Time"}
    Rule:
      type: object
      additionalProperties: false
      required: [verdict]
      properties:
        id: {type: string}
        sentence: {type: string}
        ended: {type: boolean}
        verdict: {enum: [allow, ask, deny]}
        agent: {type: string}
        assistant: {type: string}
        action: {type: string, description: "* stands for any text"}
        writes: {type: boolean}
        route: {type: string, description: "Such as POST /repos/*/*/issues"}
        where: {$ref: "common.yaml#/components/schemas/Texts"}
        unless: {$ref: "common.yaml#/components/schemas/Texts"}
        times: {type: integer}
        per: {type: string, description: Such as 1h}
        until: {type: string, description: "A time or, for a single new rule, a duration from now"}
    RuleList:
      type: object
      additionalProperties: false
      required: [rules, revision, warnings]
      properties:
        rules: {type: array, items: {$ref: "#/components/schemas/Rule"}}
        revision: {$ref: "#/components/schemas/Revision"}
        warnings: {$ref: "common.yaml#/components/schemas/Texts"}
        added: {$ref: "#/components/schemas/Rule"}
    RuleChange:
      type: object
      additionalProperties: false
      required: [rules]
      properties:
        rules: {type: array, items: {$ref: "#/components/schemas/Rule"}}
        expected_revision: {$ref: "#/components/schemas/Revision"}
    RuleProposal:
      type: object
      additionalProperties: false
      properties:
        add: {$ref: "#/components/schemas/Rule"}
        rules: {type: array, items: {$ref: "#/components/schemas/Rule"}}
    SampleCall:
      type: object
      additionalProperties: false
      required: [action]
      properties:
        agent: {type: string}
        assistant: {type: string}
        action: {type: string}
        input: {type: object}
        request: {type: string, description: "A method, and a URL or path"}
        body: {type: string, description: JSON or a form}
    RuleCheck:
      type: object
      additionalProperties: false
      required: [verdict, layer, reason]
      properties:
        verdict: {enum: [allow, ask, deny]}
        layer: {enum: [pause, assistant, install, rules, default]}
        reason: {type: string}
        rule: {$ref: "#/components/schemas/Rule"}
    Replay:
      type: object
      additionalProperties: false
      required: [examined, changes]
      properties:
        examined: {type: integer}
        changes: {type: array, items: {$ref: "#/components/schemas/ReplayChange"}}
        proposed: {$ref: "#/components/schemas/Rule"}
    ReplayChange:
      type: object
      additionalProperties: false
      required: [operation_id, created_at, agent, assistant, action, before, after]
      properties:
        operation_id: {type: string}
        created_at: {type: string}
        agent: {type: string}
        assistant: {type: string}
        action: {type: string}
        before: {enum: [allow, ask, deny]}
        after: {enum: [allow, ask, deny]}
    PauseTarget:
      type: object
      additionalProperties: false
      properties:
        agent: {type: string, description: "A Brain token's name; without one, the whole Team"}
    Pause:
      type: object
      additionalProperties: false
      required: [paused]
      properties:
        agent: {type: string}
        paused: {type: boolean}
    NewWebhook:
      type: object
      additionalProperties: false
      required: [url]
      properties:
        url: {type: string}
        format: {enum: [standard, slack, ntfy]}
    Webhook:
      type: object
      additionalProperties: false
      required: [id, format, host]
      properties:
        id: {type: string}
        format: {enum: [standard, slack, ntfy]}
        host: {type: string}
        secret: {type: string}
        delivered: {type: boolean}
        last_result: {type: string}
        last_tried_at: {$ref: "common.yaml#/components/schemas/Time"}
    WebhookList:
      type: object
      additionalProperties: false
      required: [webhooks]
      properties:
        webhooks: {type: array, items: {$ref: "#/components/schemas/Webhook"}}
    SetInForce:
      type: object
      additionalProperties: false
      required: [in_force]
      properties:
        in_force: {type: string}
    Connection:
      type: object
      additionalProperties: false
      required: [id, name, kind, hosts, generation, updated_at]
      properties:
        id: {type: string, description: "The opaque reference. Routes take the name too."}
        name: {type: string}
        kind: {enum: [token, basic, client-credentials, github-app, aws-sigv4]}
        hosts: {$ref: "common.yaml#/components/schemas/Texts"}
        generation: {type: integer}
        updated_at: {$ref: "common.yaml#/components/schemas/Time"}
        used_at: {$ref: "common.yaml#/components/schemas/Time"}
        used_by: {$ref: "common.yaml#/components/schemas/Texts"}
        verdict: {enum: [valid, invalid], description: That of the last verification of this generation}
    ConnectionList:
      type: object
      additionalProperties: false
      required: [connections]
      properties:
        connections: {type: array, items: {$ref: "#/components/schemas/Connection"}}
    NewConnection:
      type: object
      additionalProperties: false
      required: [name, hosts, values]
      properties:
        name: {type: string}
        hosts: {$ref: "common.yaml#/components/schemas/Texts"}
        values: {type: object, description: "By the ids of the fields in postern-connections.json. A token has only value."}
        kind: {enum: [token, basic, client-credentials, github-app, aws-sigv4]}
    ConnectionRotation:
      type: object
      additionalProperties: false
      required: [values, expected_generation]
      properties:
        values: {type: object, description: "By the ids of the fields in postern-connections.json. A token has only value."}
        expected_generation: {type: integer}
    ConnectionRemoval:
      type: object
      additionalProperties: false
      required: [expected_generation]
      properties:
        expected_generation: {type: integer}
    ConnectionProbe:
      type: object
      additionalProperties: false
      properties:
        path: {type: string, description: A path at its first host that needs the credential}
    ConnectionVerdict:
      type: object
      additionalProperties: false
      required: [generation, verdict, detail]
      properties:
        generation: {type: integer}
        verdict: {enum: [valid, invalid, unchecked]}
        detail: {type: string}
