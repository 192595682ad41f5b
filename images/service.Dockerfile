# The image of any one service. `./postern images` makes the context: provide.sh, and under root/ the program.
ARG BASE=debian:bookworm-slim
FROM ${BASE}

# What provide.sh is to see to.
ARG NEEDS=certificates
COPY provide.sh /tmp/
RUN sh /tmp/provide.sh ${NEEDS} && rm /tmp/provide.sh

COPY root/ /

ARG HEAP
ENV POSTERN_HEAP=${HEAP} LANG=C.UTF-8
USER 10001:10001
# Quarkus reads config/application.properties from here, below every other source of settings.
WORKDIR /opt/postern
ENTRYPOINT ["/opt/postern/start"]
