openapi: 3.1.0
info:
  title: shimpz.postern-contract/v1
  version: 0.2.0
  description: Builds, admits and stores artifacts. Internal to a Space.
servers:
  - url: http://127.0.0.1:7081
security:
  - bearer: []
paths:
  /healthz:
    $ref: "common.yaml#/components/pathItems/Health"
  /v1/driver:
    $ref: "common.yaml#/components/pathItems/Metadata"
  /v1/teams/{team}/artifacts:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    post:
      operationId: artifact.build
      summary: Build a source package, or rebuild a snapshot
      x-callers: [controller]
      description: It also takes application/vnd.postern.folder+tar, a project's files. A refusal of those lists every fault.
      requestBody: {$ref: "common.yaml#/components/requestBodies/Upload"}
      responses:
        "200":
          description: Built and stored
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [digest, warnings]
                properties:
                  digest: {$ref: "common.yaml#/components/schemas/Digest"}
                  warnings: {$ref: "common.yaml#/components/schemas/Texts"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/artifacts/collection:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    post:
      operationId: artifact.collect
      summary: Keep some of a Team's artifacts, and remove those that have gone unused
      x-callers: [controller]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [keep]
              properties:
                keep: {type: array, items: {$ref: "common.yaml#/components/schemas/Digest"}}
      responses:
        "200":
          description: How many were removed
          content:
            application/json:
              schema: {type: object, additionalProperties: false, required: [removed], properties: {removed: {type: integer}}}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/artifacts/{digest}/archive:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/digest"
    get:
      operationId: artifact.read
      summary: Fetch an archive
      x-callers: [controller]
      responses:
        "200":
          description: The bytes that the digest names
          content:
            application/x-tar: {}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}/artifacts/{digest}/policy:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
      - $ref: "common.yaml#/components/parameters/digest"
    get:
      operationId: policy.read
      summary: Fetch an artifact's declarations
      x-callers: [controller, egress]
      responses:
        "200":
          description: The exact text of each file
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [build]
                description: A Python Assistant has manifest, contract and pack. An imported one has api, and details for the controller.
                properties:
                  routes: {type: string}
                  api: {type: object}
                  details: {type: object}
                  manifest: {type: string}
                  contract: {type: string}
                  pack: {type: string}
                  build:
                    type: object
                    additionalProperties: false
                    required: [format, platform, python, source, dependencies]
                    properties:
                      format: {type: string}
                      platform: {type: string}
                      python: {type: string}
                      source: {$ref: "common.yaml#/components/schemas/Digest"}
                      dependencies: {$ref: "common.yaml#/components/schemas/Dependencies"}
        default: {$ref: "common.yaml#/components/responses/Problem"}
  /v1/teams/{team}:
    parameters:
      - $ref: "common.yaml#/components/parameters/team"
    delete:
      operationId: team.purge
      summary: Remove a Team's artifacts and translations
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
components:
  securitySchemes:
    bearer: {$ref: "common.yaml#/components/securitySchemes/bearer"}
