package org.stridelab.server.backup;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Downloads;
import org.stridelab.server.web.Refusal;
import org.stridelab.server.web.Reply;

@Controller
record BackupRoutes(FolderLink link, AutomaticBackups automatic, Clock clock, Sql sql, Audit audit) {
    @GetMapping("/backups")
    String page() {
        return "backups";
    }

    @PostMapping("/backups")
    String backUpNow(Reply reply) {
        automatic.backUp();
        automatic.failure().ifPresentOrElse(why -> reply.flash("refusal", why), () -> {
            sql.inTransaction(() -> audit.record("Made a backup in the folder of backups"));
            reply.notice("The backup is made and checked.");
        });
        return "redirect:/backups";
    }

    @GetMapping({"/backup.zip", "/api/v1/backup.zip"})
    void download(HttpServletResponse response) throws SQLException {
        write(response, "a backup of everything");
    }

    private void write(HttpServletResponse response, String what) throws SQLException {
        Instant now = clock.instant();
        String name = "stridelab-backup-" + now.toString().substring(0, 16).replace(":", "") + "Z.zip";
        try {
            automatic.write(now, Downloads.begin(response, "application/zip", name, what));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @GetMapping(FolderLink.PATH + "{token}")
    void downloadByLink(@PathVariable String token, HttpServletResponse response) throws SQLException {
        if (!link.has(token)) {
            throw Refusal.notFound("There is nothing at this address.");
        }
        write(response, "a backup of everything, by way of the data folder");
    }
}
