FROM python:3.13-slim
COPY pyproject.toml constraints.txt README.md LICENSE /leakward/
COPY src /leakward/src
# Add arena for /predict.
ARG EXTRAS=server,excel
RUN pip install --no-cache-dir --constraint /leakward/constraints.txt "/leakward[$EXTRAS]" \
    && rm -r /leakward \
    && useradd --create-home leakward
USER leakward
WORKDIR /home/leakward
EXPOSE 8000
ENV PORT=8000
HEALTHCHECK CMD python -c "import urllib.request as u; u.urlopen('http://127.0.0.1:$PORT/health')"
ENTRYPOINT ["sh", "-c", "exec leakward serve --host 0.0.0.0 --port \"$PORT\" \"$@\"", "leakward"]
CMD ["--public"]
