ARG BASE
FROM ${BASE}
COPY postgresql /opt/postgresql
RUN useradd --system --user-group --home-dir /var/lib/postgresql postgres \
  && install --directory --owner postgres --group postgres --mode 1777 /var/lib/postgresql \
  && chmod -R a+rX /opt/postgresql
ENV PATH=/opt/postgresql/bin:${PATH}
VOLUME /var/lib/postgresql
