package org.stridelab.server.backup;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import javax.sql.DataSource;
import org.springframework.stereotype.Controller;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Downloads;
import org.stridelab.server.web.Refusal;
import org.stridelab.server.web.Reply;

@Controller
record BackupRoutes(
        DataSource database,
        FolderLink link,
        PluginBuilds plugins,
        AutomaticBackups automatic,
        CommitCounter commits,
        Clock clock,
        TransactionTemplate transaction,
        Audit audit) {
    @GetMapping("/backups")
    String page() {
        return "backups";
    }

    @PostMapping("/backups")
    String backUpNow(Reply reply) {
        automatic.backUp();
        automatic.failure().ifPresentOrElse(why -> reply.flash("refusal", why), () -> {
            transaction.executeWithoutResult(status -> audit.record("Made a backup in the folder of backups"));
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
        try (Connection connection = database.getConnection()) {
            BackupWriter.write(
                    connection,
                    plugins,
                    now,
                    commits.givingWay(Downloads.begin(response, "application/zip", name, what)));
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
