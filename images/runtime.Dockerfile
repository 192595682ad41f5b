# What a sandbox Pod runs: Python, Node.js and nothing of Postern. Artifacts are built for the Python of contract-svc's
# image, so both must come from the same BASE.
ARG BASE=debian:bookworm-slim
FROM ${BASE}

COPY provide.sh /tmp/
RUN sh /tmp/provide.sh python node && rm /tmp/provide.sh

USER 10001:10001
WORKDIR /tmp
CMD ["/usr/bin/python3"]
