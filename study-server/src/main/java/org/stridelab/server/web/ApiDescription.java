package org.stridelab.server.web;

import java.nio.charset.StandardCharsets;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.stridelab.protocols.files.Bundled;
import org.stridelab.protocols.jackson.StudySchema;
import org.stridelab.protocols.settings.Catalogue;

/** Serves the OpenAPI description, which a test holds to the routes, and the study file's schema. */
@RestController
record ApiDescription(Catalogue catalogue) {
    /** It needs no token, since an editor fetches it. */
    @GetMapping("/api/v1/study.schema.json")
    ResponseEntity<byte[]> schema() {
        return ResponseEntity.ok()
                .contentType(MediaType.valueOf("application/schema+json"))
                .body(StudySchema.of(catalogue).getBytes(StandardCharsets.UTF_8));
    }

    @GetMapping("/api/v1/openapi.yaml")
    ResponseEntity<byte[]> describe() {
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_YAML)
                .body(Bundled.bytes(ApiDescription.class, "/openapi.yaml"));
    }
}
