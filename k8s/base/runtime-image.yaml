# The image of Assistant Pods is the value of a variable. This lets an overlay's `images` rename it like the others.
images:
  - kind: Deployment
    path: spec/template/spec/containers[]/env[]/value
