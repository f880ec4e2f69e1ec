# The image of cronjob.yml. Build it at the top of a clone of hermes-reconciler:
#
#   docker build --file docs/examples/Dockerfile --tag registry.example.com/hermes-reconciler:0.1.0 .
#
# Not Alpine: google-re2 has no wheel for musl, and would need a C++ build.
ARG BASE=python:3.12-slim
FROM $BASE AS build
RUN python3 -m venv /opt/reconciler
COPY pyproject.toml README.md LICENSE /source/
COPY reconciler /source/reconciler
COPY schemas /source/schemas
COPY desired-state /source/desired-state
RUN /opt/reconciler/bin/pip install --no-cache-dir /source

FROM $BASE
# The user is that of Hermes's own image. ssh-keygen, which checks the signatures, runs only for one that has a name.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates git openssh-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10000 --home-dir /opt/data --no-create-home hermes
COPY --from=build /opt/reconciler /opt/reconciler
ENV PATH=/opt/reconciler/bin:$PATH
USER 10000
ENTRYPOINT ["reconcile"]
