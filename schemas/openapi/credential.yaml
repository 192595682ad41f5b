openapi: 3.1.0
info:
  title: shimpz.postern-credential/v1
  version: 0.2.0
  description: Keeps credentials sealed. Internal to a Space.
servers:
  - url: http://127.0.0.1:7083
security:
  - bearer: []
paths:
  /healthz:
    $ref: "common.yaml#/components/pathItems/Health"
  /v1/driver:
    $ref: "common.yaml#/components/pathItems/Metadata"
  /v1/driver/credentials:
    $ref: "common.yaml#/components/pathItems/Form"
  /v1/teams/{team}/assistants/{assistant}/stored-inputs:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/assistant"
    get:
      operationId: input.list
      summary: List an Assistant's held Stored Inputs
      x-callers: [controller]
      responses:
        "200":
          description: Never the values
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [stored_inputs]
                properties:
                  stored_inputs:
                    type: array
                    items: {$ref: "#/components/schemas/Held"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
    delete:
      operationId: input.purge
      summary: Remove all of an Assistant's Stored Inputs
      x-callers: [controller]
      responses:
        "200":
          description: How many there were
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [removed]
                properties:
                  removed: {type: integer}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/assistants/{assistant}/stored-inputs/{id}:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/assistant"
      - $ref: "common.yaml#/components/parameters/id"
    put:
      operationId: input.write
      summary: Seal a value for a host
      x-callers: [controller]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [host, value]
              properties:
                host: {type: string}
                value: {$ref: "common.yaml#/components/schemas/SecretValue"}
                expected_generation: {$ref: "common.yaml#/components/schemas/ExpectedGeneration"}
      responses:
        "200":
          description: Stored
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Held"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
    delete:
      operationId: input.remove
      summary: Remove a value
      x-callers: [controller]
      requestBody: {$ref: "common.yaml#/components/requestBodies/ExpectedGeneration"}
      responses:
        "200":
          description: No value is held
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [id]
                properties:
                  id: {$ref: "common.yaml#/components/schemas/Id"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/assistants/{assistant}/stored-inputs/open:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/assistant"
    post:
      operationId: input.open
      summary: Open values
      x-callers: [egress]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [inputs]
              properties:
                inputs:
                  type: array
                  items:
                    type: object
                    additionalProperties: false
                    required: [id, host]
                    properties:
                      id: {$ref: "common.yaml#/components/schemas/Id"}
                      host: {type: string}
      responses:
        "200":
          description: Those that are held for the host named
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [values]
                properties:
                  values:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      required: [id, generation, value]
                      properties:
                        id: {$ref: "common.yaml#/components/schemas/Id"}
                        generation: {type: integer}
                        value: {$ref: "common.yaml#/components/schemas/SecretValue"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    delete:
      operationId: team.purge
      summary: Remove a Team's Stored Inputs
      x-callers: [controller]
      responses:
        "200":
          description: How many were removed
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [removed]
                properties:
                  removed: {type: integer}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/audit:
    get:
      operationId: audit.read
      summary: Read this Service's audit chain
      x-callers: [controller]
      parameters:
        - {name: after, in: query, schema: {type: integer, minimum: 0}}
      responses:
        "200":
          description: Up to 1000 links; none at the end
          content:
            application/json:
              schema: {$ref: "common.yaml#/components/schemas/AuditPage"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/events/next:
    post:
      operationId: events.next
      summary: Drop the events that were published, and read the oldest of the rest
      x-callers: [controller]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [published]
              properties:
                published: {type: array, items: {type: integer}}
      responses:
        "200":
          description: Up to 500 events
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [events]
                properties:
                  events:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      required: [id, team, key, payload]
                      properties:
                        id: {type: integer}
                        team: {$ref: "common.yaml#/components/schemas/TeamId"}
                        key: {type: string}
                        payload: {type: string}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/keys/reseal:
    post:
      operationId: key.reseal
      summary: Move records to the active key for a few seconds
      x-callers: [controller]
      responses:
        "200":
          description: What each key still seals
          content:
            application/json:
              schema: {$ref: "common.yaml#/components/schemas/KeyUse"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/capsules/provision:
    post:
      operationId: capsule.provision
      summary: Give a Capsule its token
      x-callers: [controller]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [capsule_id, principal_token]
              properties:
                capsule_id: {$ref: "common.yaml#/components/schemas/TeamId"}
                principal_token: {type: string}
      responses:
        "200":
          description: Active
          content:
            application/json:
              schema: {const: {status: active}}
        default: {$ref: "common.yaml#/components/responses/Error"}
  /v1/capsules/retire:
    post:
      operationId: capsule.retire
      summary: Disable a Capsule and destroy its sets
      x-callers: [controller]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [capsule_id]
              properties:
                capsule_id: {$ref: "common.yaml#/components/schemas/TeamId"}
      responses:
        "200":
          description: Retired
          content:
            application/json:
              schema: {const: {status: retired}}
        default: {$ref: "common.yaml#/components/responses/Error"}
  /v1/capsules/finalize:
    post:
      operationId: capsule.finalize
      summary: Remove what is left of a retired Capsule
      x-callers: [controller]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [capsule_id]
              properties:
                capsule_id: {$ref: "common.yaml#/components/schemas/TeamId"}
      responses:
        "200":
          description: Finalized
          content:
            application/json:
              schema: {const: {status: finalized}}
        default: {$ref: "common.yaml#/components/responses/Error"}
  /v1/capsules/{capsule}/credentials:
    parameters:
      - $ref: "common.yaml#/components/parameters/capsule"
    get:
      operationId: credential.list
      summary: List the active sets
      x-callers: [principal]
      responses:
        "200":
          description: Never the values
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [credentials]
                properties:
                  credentials:
                    type: array
                    items: {$ref: "common.yaml#/components/schemas/CredentialSet"}
        default: {$ref: "common.yaml#/components/responses/Error"}
    post:
      operationId: credential.create
      summary: Check a credential at its provider, and keep it
      x-callers: [principal]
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
  /v1/capsules/{capsule}/credentials/{id}:
    parameters:
      - $ref: "common.yaml#/components/parameters/capsule"
      - $ref: "common.yaml#/components/parameters/id"
    put:
      operationId: credential.rotate
      summary: Replace a set whole
      x-callers: [principal]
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
      x-callers: [principal]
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
  /v1/capsules/{capsule}/credentials/{id}/verify:
    parameters:
      - $ref: "common.yaml#/components/parameters/capsule"
      - $ref: "common.yaml#/components/parameters/id"
    post:
      operationId: credential.verify
      summary: Try a set at its provider
      x-callers: [principal]
      responses:
        "200":
          description: The verdict
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [id, generation, verdict, trace_id]
                properties:
                  id: {type: string}
                  generation: {type: integer}
                  verdict: {enum: [valid, invalid]}
                  trace_id: {type: string}
        default: {$ref: "common.yaml#/components/responses/Error"}
  /v1/capsules/{capsule}/r2/upload:
    parameters:
      - $ref: "common.yaml#/components/parameters/capsule"
    post:
      operationId: r2.upload
      summary: Store an object of up to 100 MiB
      x-callers: [principal]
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
  /v1/capsules/{capsule}/r2/list:
    parameters:
      - $ref: "common.yaml#/components/parameters/capsule"
    get:
      operationId: r2.list
      summary: List the objects below a folder
      x-callers: [principal]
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
  /v1/capsules/{capsule}/r2/get:
    parameters:
      - $ref: "common.yaml#/components/parameters/capsule"
    get:
      operationId: r2.get
      summary: Fetch an object
      x-callers: [principal]
      parameters:
        - {name: credential_id, in: query, schema: {type: string}}
        - {name: key, in: query, required: true, schema: {type: string}}
      responses:
        "200":
          description: Its bytes, with X-R2-Size
          content:
            application/octet-stream: {}
        default: {$ref: "common.yaml#/components/responses/Error"}
  /v1/oauth/adapters:
    get:
      operationId: adapter.list
      summary: List the OAuth providers that the Space knows
      x-callers: [controller, egress]
      responses:
        "200":
          description: Never a client secret
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [adapters]
                properties:
                  adapters: {type: array, items: {$ref: "#/components/schemas/Adapter"}}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/oauth/authorizations:
    post:
      operationId: grant.authorize
      summary: Begin a connection
      x-callers: [controller]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [team, kind, owner, id, adapter, scopes, browser, redirect_uri]
              properties:
                team: {$ref: "common.yaml#/components/schemas/TeamId"}
                kind: {enum: [assistant, service]}
                owner: {type: string}
                id: {type: string}
                adapter: {type: string}
                scopes: {$ref: "common.yaml#/components/schemas/Texts"}
                browser: {type: string}
                redirect_uri: {type: string}
      responses:
        "200":
          description: Where to send the browser
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [url]
                properties:
                  url: {type: string}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/oauth/redemptions:
    post:
      operationId: grant.redeem
      summary: Use up a state, and exchange its code
      x-callers: [controller]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [state, browser, redirect_uri]
              properties:
                state: {type: string}
                code: {type: string}
                browser: {type: string}
                redirect_uri: {type: string}
      responses:
        "200":
          description: Whose grant it became
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [team, kind, owner, id]
                properties:
                  team: {$ref: "common.yaml#/components/schemas/TeamId"}
                  kind: {enum: [assistant, service]}
                  owner: {type: string}
                  id: {type: string}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/grants/{kind}/{owner}:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - {name: kind, in: path, required: true, schema: {enum: [assistant, service]}}
      - {name: owner, in: path, required: true, schema: {type: string}}
    get:
      operationId: grant.list
      summary: List an owner's grants
      x-callers: [controller]
      responses:
        "200":
          description: Never a token
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [grants]
                properties:
                  grants: {type: array, items: {$ref: "#/components/schemas/Grant"}}
        default: {$ref: "common.yaml#/components/responses/Problem"}
    delete:
      operationId: grant.purge
      summary: Delete all of an owner's grants
      x-callers: [controller]
      responses:
        "200":
          description: How many there were
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [removed]
                properties:
                  unrevoked: {$ref: "common.yaml#/components/schemas/Texts"}
                  removed: {type: integer}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/grants/{kind}/{owner}/{id}:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - {name: kind, in: path, required: true, schema: {enum: [assistant, service]}}
      - {name: owner, in: path, required: true, schema: {type: string}}
      - $ref: "common.yaml#/components/parameters/id"
    delete:
      operationId: grant.remove
      summary: Revoke and delete a grant
      x-callers: [controller]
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
          description: It is gone
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [id]
                properties:
                  id: {type: string}
                  revoked: {type: boolean, description: Whether the provider confirmed it}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/grants/{kind}/{owner}/{id}/refresh:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - {name: kind, in: path, required: true, schema: {enum: [assistant, service]}}
      - {name: owner, in: path, required: true, schema: {type: string}}
      - $ref: "common.yaml#/components/parameters/id"
    post:
      operationId: grant.refresh
      summary: Renew an access token that is about to expire
      x-callers: [controller]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                force: {type: boolean}
                rejected: {type: boolean, description: "Only notes that the API answered 401, so that the next request renews it"}
      responses:
        "200":
          description: The grant as it then is
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Grant"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/grants/{kind}/{owner}/{id}/open:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - {name: kind, in: path, required: true, schema: {enum: [assistant, service]}}
      - {name: owner, in: path, required: true, schema: {type: string}}
      - $ref: "common.yaml#/components/parameters/id"
    post:
      operationId: grant.open
      summary: Give an access token to whoever places it
      x-callers: [egress, service]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [api_host, scopes]
              properties:
                api_host: {type: string}
                scopes: {$ref: "common.yaml#/components/schemas/Texts"}
      responses:
        "200":
          description: Empty unless a live grant has exactly this host and these scopes
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                properties:
                  access_token: {type: string}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/connections:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    get:
      operationId: connection.list
      summary: List the connections
      x-callers: [controller]
      responses:
        "200":
          description: Never their values
          content:
            application/json:
              schema: {$ref: "controller.yaml#/components/schemas/ConnectionList"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
    post:
      operationId: connection.create
      summary: Store a connection
      x-callers: [controller]
      requestBody:
        content:
          application/json:
            schema: {$ref: "controller.yaml#/components/schemas/NewConnection"}
      responses:
        "200":
          description: The new connection
          content:
            application/json:
              schema: {$ref: "controller.yaml#/components/schemas/Connection"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/connections/{id}:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/id"
    put:
      operationId: connection.rotate
      summary: Replace all of its values
      x-callers: [controller]
      requestBody:
        content:
          application/json:
            schema: {$ref: "controller.yaml#/components/schemas/ConnectionRotation"}
      responses:
        "200":
          description: At its next generation
          content:
            application/json:
              schema: {$ref: "controller.yaml#/components/schemas/Connection"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
    delete:
      operationId: connection.remove
      summary: Remove a connection
      x-callers: [controller]
      requestBody:
        content:
          application/json:
            schema: {$ref: "controller.yaml#/components/schemas/ConnectionRemoval"}
      responses:
        "200":
          description: No call that starts afterwards uses it
          content:
            application/json:
              schema: {$ref: "controller.yaml#/components/schemas/Connection"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/connections/{id}/verify:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/id"
    post:
      operationId: connection.verify
      summary: Ask the provider whether it accepts the connection
      x-callers: [controller]
      requestBody:
        content:
          application/json:
            schema: {type: object, required: [in_query, slot], description: Where a token is placed and the path to try}
      responses:
        "200":
          description: The verdict
          content:
            application/json:
              schema: {$ref: "controller.yaml#/components/schemas/ConnectionVerdict"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/connections/{id}/open:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/id"
    post:
      operationId: connection.open
      summary: Open a connection for one host
      x-callers: [egress]
      requestBody:
        content:
          application/json:
            schema: {type: object, required: [host]}
      responses:
        "200":
          description: Its kind and values, or a fault. A key that only mints tokens is never among them.
          content:
            application/json:
              schema: {type: object}
        default: {$ref: "common.yaml#/components/responses/Problem"}
components:
  securitySchemes:
    bearer: {$ref: "common.yaml#/components/securitySchemes/bearer"}
  schemas:
    Adapter:
      type: object
      additionalProperties: false
      required: [id, api_host, scopes, routes]
      properties:
        id: {$ref: "common.yaml#/components/schemas/Id"}
        api_host: {type: string}
        scopes: {$ref: "common.yaml#/components/schemas/Texts"}
        routes: {$ref: "common.yaml#/components/schemas/Texts"}
    Grant:
      type: object
      additionalProperties: false
      required: [id, adapter, generation, status, scopes]
      properties:
        id: {type: string}
        adapter: {$ref: "common.yaml#/components/schemas/Id"}
        generation: {type: integer}
        status: {enum: [connected, refresh-required, reauthorization-required]}
        granted_scopes: {$ref: "common.yaml#/components/schemas/Texts"}
        scopes: {$ref: "common.yaml#/components/schemas/Texts"}
    Held:
      type: object
      additionalProperties: false
      required: [id, host, generation]
      properties:
        id: {$ref: "common.yaml#/components/schemas/Id"}
        host: {type: string}
        generation: {type: integer}
