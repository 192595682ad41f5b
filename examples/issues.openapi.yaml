# Three operations of GitHub's REST API, for the demo and the README. GitHub publishes a document with all of them.
openapi: 3.1.0
info:
  title: Issues on GitHub
  summary: List, open and comment on the issues of a repository.
  version: "1"
servers:
  - url: https://api.github.com
security:
  - token: []
paths:
  /repos/{owner}/{repo}/issues:
    parameters:
      - $ref: "#/components/parameters/owner"
      - $ref: "#/components/parameters/repo"
    get:
      operationId: listIssues
      summary: List a repository's issues, newest first.
      parameters:
        - { name: state, in: query, schema: { enum: [open, closed, all], default: open } }
        - { name: page, in: query, schema: { type: integer, minimum: 1 } }
    post:
      operationId: createIssue
      summary: Open an issue.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [title]
              properties:
                title: { type: string }
                body: { type: string, description: Markdown. }
  /repos/{owner}/{repo}/issues/{number}/comments:
    post:
      operationId: addComment
      summary: Comment on an issue or a pull request.
      parameters:
        - $ref: "#/components/parameters/owner"
        - $ref: "#/components/parameters/repo"
        - { name: number, in: path, required: true, schema: { type: integer, minimum: 1 } }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [body]
              properties:
                body: { type: string, description: Markdown. }
components:
  parameters:
    owner: { name: owner, in: path, required: true, schema: { type: string } }
    repo: { name: repo, in: path, required: true, schema: { type: string } }
  securitySchemes:
    token: { type: http, scheme: bearer }
