# The study server alone. Stations need a headset or a screen, and run outside it.
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN mvn --batch-mode --no-transfer-progress -Dquick -Dmaven.test.skip=true package -pl launcher -am \
 && mkdir /unpacked \
 && cp -r stridelab launcher/target/stridelab.jar launcher/target/lib /unpacked \
 && chmod -R a+rX /unpacked \
 && chmod a+x /unpacked/stridelab

FROM eclipse-temurin:17-jre
RUN apt-get update && apt-get install --yes --no-install-recommends curl && rm -rf /var/lib/apt/lists/*
COPY --from=build /unpacked /opt/stridelab
RUN useradd --uid 10001 --user-group --create-home --shell /usr/sbin/nologin stridelab \
 && install -d -o stridelab -g stridelab -m 700 /home/stridelab/stridelab-data
USER 10001:10001
ENV HOME=/home/stridelab PATH=/opt/stridelab:$PATH
WORKDIR /home/stridelab/stridelab-data
VOLUME /home/stridelab/stridelab-data
EXPOSE 8080
# The health route also asks the database. The request stays in the container and holds no secret, so it takes any
# certificate. The second one is for --plain-http.
HEALTHCHECK --interval=10s --timeout=5s --start-period=90s \
  CMD curl --fail --silent --noproxy '*' --insecure https://127.0.0.1:8080/actuator/health \
   || curl --fail --silent --noproxy '*' http://127.0.0.1:8080/actuator/health || exit 1
CMD ["stridelab", "serve", "--host", "0.0.0.0"]
