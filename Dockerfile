FROM python:3.11-slim
RUN --mount=target=/source pip install --no-cache-dir --constraint /source/constraints.txt /source
RUN useradd --uid 10001 swissapp && install -d -o swissapp -m 700 /data

USER 10001
ENV SWISSAPP_DATA_DIR=/data
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
# Without a database of its own, the tournaments would go when the container does.
ENTRYPOINT ["sh", "-c", ": \"${DATABASE_URL:?must name a PostgreSQL database}\"; exec swissapp \"$@\"", "swissapp"]
CMD ["serve", "--host", "0.0.0.0"]
