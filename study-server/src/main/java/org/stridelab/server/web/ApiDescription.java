package org.stridelab.server.web;

import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.stridelab.protocols.files.Bundled;

/** Serves the OpenAPI description, which a test holds to the routes. */
@RestController
class ApiDescription {
    @GetMapping("/api/v1/openapi.yaml")
    ResponseEntity<byte[]> describe() {
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_YAML)
                .body(Bundled.bytes(ApiDescription.class, "/openapi.yaml"));
    }
}
