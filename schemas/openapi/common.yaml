# What the documents beside this one share.
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer, description: "64 lowercase hex digits. An operation's x-callers lists whose token it takes."}
  parameters:
    team: {name: team, in: path, required: true, schema: {$ref: "#/components/schemas/TeamId"}}
    assistant: {name: assistant, in: path, required: true, schema: {$ref: "#/components/schemas/Id"}}
    digest: {name: digest, in: path, required: true, schema: {$ref: "#/components/schemas/Digest"}}
    capsule: {name: capsule, in: path, required: true, schema: {$ref: "#/components/schemas/TeamId"}}
    service: {name: service, in: path, required: true, schema: {type: string}}
    id: {name: id, in: path, required: true, schema: {type: string}}
  requestBodies:
    Upload:
      required: true
      content:
        application/vnd.shimpz.source.v1+tar: {}
        application/vnd.postern.submission.v1+tar: {}
    ExpectedGeneration:
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            properties:
              expected_generation: {$ref: "#/components/schemas/ExpectedGeneration"}
  responses:
    Problem:
      description: An RFC 9457 problem. A 429 has Retry-After.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Error:
      description: A failure, in the form that Service Spec v1 fixes
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
  pathItems:
    Form:
      get:
        summary: The Service's credential form
        security: []
        responses:
          "200":
            description: The form
            content:
              application/json:
                schema: {$ref: ../credential-form.schema.json}
    Health:
      get:
        summary: A generic verdict
        security: []
        responses:
          "200":
            description: Healthy
            content:
              application/json:
                schema: {const: {status: ok}}
          "503":
            description: Something that the Service needs is down
            content:
              application/json:
                schema: {type: object, required: [error], properties: {error: {type: string}}}
    Metadata:
      get:
        summary: The Service's shimpz.driver.toml as JSON
        security: []
        responses:
          "200":
            description: The manifest
            content:
              application/json:
                schema: {type: object, required: [id, version, interface, capabilities]}
  schemas:
    AuditPage:
      title: AuditPage
      type: object
      additionalProperties: false
      required: [links]
      properties:
        links:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [chain, seq, record, hash]
            properties:
              chain: {enum: [controller, credential]}
              seq: {type: integer}
              record: {}
              hash: {type: string}
              key: {type: string}
              signed_at: {type: integer}
              signature: {type: string}
    TeamId: {type: string, pattern: "^[a-z0-9_]{1,40}$"}
    Id: {type: string, maxLength: 64, pattern: "^[a-z][a-z0-9]*(-[a-z0-9]+)*$"}
    Ids: {type: array, items: {$ref: "#/components/schemas/Id"}}
    Texts: {type: array, items: {type: string}}
    Digest: {type: string, pattern: "^sha256:[0-9a-f]{64}$"}
    Uuid: {type: string, format: uuid}
    Time: {type: string, format: date-time}
    SecretValue: {type: string, minLength: 1, maxLength: 1024}
    ExpectedGeneration: {type: integer, minimum: 0, description: "Makes the change a compare-and-swap. 0 means that no value may be held."}
    Dependencies:
      type: array
      items:
        type: object
        additionalProperties: false
        title: Dependency
        required: [name, version]
        properties: {name: {type: string}, version: {type: string}}
    Error: {type: object, additionalProperties: false, required: [error], properties: {error: {type: string}}}
    KeyUse:
      title: KeyUse
      type: object
      additionalProperties: false
      required: [active, records]
      properties: {active: {type: string}, records: {type: object, additionalProperties: {type: integer}}}
    CredentialSet:
      title: CredentialSet
      type: object
      additionalProperties: false
      required: [id, profile_id, label, generation, status, created_at, updated_at]
      properties:
        id: {type: string}
        profile_id: {type: string}
        label: {type: string}
        generation: {type: integer, minimum: 1}
        status: {enum: [active, revoked]}
        created_at: {$ref: "#/components/schemas/Time"}
        updated_at: {$ref: "#/components/schemas/Time"}
    Failure:
      title: Failure
      description: An Action's own account of a failure, redacted. It is the Assistant's text, not Postern's.
      type: object
      additionalProperties: false
      required: [error_type, message, provider, http_status, response_excerpt, redacted, truncated]
      properties:
        error_type: {type: string}
        message: {type: string}
        provider: {type: [string, "null"]}
        http_status: {type: [integer, "null"]}
        response_excerpt: {type: [string, "null"]}
        redacted: {type: boolean}
        truncated: {type: boolean}
    Calls:
      type: array
      items:
        type: object
        additionalProperties: false
        title: Call
        required: [method, host, outcome, reason]
        properties:
          method: {enum: [GET, HEAD, POST, PUT, PATCH, DELETE, null]}
          host: {type: [string, "null"]}
          outcome: {enum: [pending, answered, refused, credential-missing, unavailable, failed, held]}
          status: {type: integer}
          reason: {type: string}
          rule: {type: string, description: The rule that decided}
          url: {type: string}
          request: {$ref: "#/components/schemas/HttpRequest"}
    HttpRequest:
      title: HttpRequest
      description: A request to a provider, without its credential
      type: object
      additionalProperties: false
      required: [method, url, headers, body_size]
      properties:
        method: {type: string}
        url: {type: string}
        headers: {$ref: "#/components/schemas/Texts"}
        body: {type: string, description: Present if the body is UTF-8}
        body_base64: {type: string}
        body_size: {type: integer, description: A record holds only the start of a large body}
    Problem:
      title: Problem
      type: object
      additionalProperties: false
      required: [status, code, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        code: {type: string, description: Stable; act on this.}
        detail: {type: string}
        operation_id: {$ref: "#/components/schemas/Uuid"}
        outcome: {enum: [no_effect, uncertain]}
        calls: {$ref: "#/components/schemas/Calls"}
        failure: {$ref: "#/components/schemas/Failure"}
        findings:
          type: array
          items:
            type: object
            additionalProperties: false
            title: Finding
            required: [code, file, message]
            properties: {code: {type: string}, file: {type: string}, line: {type: integer}, message: {type: string}}
