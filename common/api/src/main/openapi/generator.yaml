modelPackage: dev.postern.api
modelNameSuffix: View
additionalProperties:
  openApiNullable: false
  sourceFolder: src/main/java
typeMappings:
  object: JsonNode
  AnyType: JsonNode
  DateTime: String
  UUID: String
  integer: Long
# The generator makes a numbered copy of a schema that it reaches in common.yaml by two ways.
modelNameMappings:
  Problem_1: ProblemView
  CredentialSet_1: CredentialSetView
  KeyUse_1: KeyUseView
  HttpRequest_1: HttpRequestView
nameMappings:
  file: file
files:
  reflect-config.mustache:
    folder: resources/META-INF/native-image/dev.postern/postern-api
    destinationFilename: reflect-config.json
