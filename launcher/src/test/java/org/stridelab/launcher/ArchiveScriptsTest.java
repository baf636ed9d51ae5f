package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.server.Api;
import org.stridelab.server.MadeUpSession;
import org.stridelab.server.SharedServer;

/** Runs the archive's own scripts in real R and pandas. They print text as hex, so that no console's encoding is in the way. */
@ExtendWith(SharedServer.class)
class ArchiveScriptsTest {
    private static final String NOTE = "=1+1, said \"too fast\\\"\nMüller 眩晕";
    private static final List<String> TEXTS = List.of("P1", "007", "NA", "Müller 眩晕", "=A1", NOTE, "0049", "Größe");
    private static final String EXPECTED = String.join(
            " ",
            TEXTS.stream()
                    .map(text -> HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8)))
                    .toList());

    @TempDir
    private static Path temporary;

    private static byte[] archive;

    @BeforeAll
    static void download(Api api) {
        MadeUpSession session = new MadeUpSession(api, Api.conditions(2) + ", 'order': 'fixed'");
        session.run(0);
        assertThat(session.act("note", 0, 0, NOTE).statusCode()).isEqualTo(200);
        api.send(
                        "POST",
                        "/studies/" + session.study + "/participants",
                        Api.json("code,Größe\n007,0049\nNA,\nMüller 眩晕,\n=A1,-1.5"))
                .expect(201);
        archive = api.get("/studies/" + session.study + "/export/archive.zip")
                .expect(200)
                .bytes();
    }

    @Test
    void baseRLoadsEveryTableWithItsTypesAndItsTextUnchanged() throws Exception {
        Needs.programs("Rscript");
        Path folder = unzip("in R", archive);
        Files.writeString(temporary.resolve("check.R"), """
                options(warn = 2)
                source("in R/load.R")
                people <- tables$participants
                texts <- c(people$participant, tables$notes$text, people[2, ncol(people)], names(people)[ncol(people)])
                cat(sapply(texts, function(text) paste(charToRaw(enc2utf8(text)), collapse = "")), "\\n")
                with(tables$trials, cat(class(trial), counted, time_s, is.na(pacer_lead_m), as.numeric(started_at), "\\n"))
                cat(nrow(read_table("frames")), tables$trials_wide$time_s.c0, "\\n")
                """);
        assertThat(run(0, "Rscript", "check.R"))
                .contains(EXPECTED + " \n", "integer TRUE 2 TRUE 0 \n", "270 2 NA NA NA NA \n", "exclusions: 0 rows");
        Files.write(
                folder.resolve("trials.csv"),
                Files.readAllLines(folder.resolve("trials.csv")).subList(0, 1));
        assertThat(run(1, "Rscript", "in R/load.R")).contains("trials.csv does not have the number of rows");
    }

    @Test
    void soDoesPandas() throws Exception {
        String python = Needs.pythonWithPandas();
        Path folder = unzip("in Python", archive);
        Files.writeString(folder.resolve("check.py"), """
                from load import FOLDER, load, read_table
                tables = load()
                people, trial = tables["participants"], tables["trials"].iloc[0]
                texts = [*people.participant, *tables["notes"].text, people.iloc[1, -1], people.columns[-1]]
                print(*(text.encode().hex() for text in texts))
                print(tables["trials"].trial.dtype, trial.counted, trial.time_s, trial.pacer_lead_m, trial.started_at)
                print(len(read_table("frames")), *tables["trials_wide"]["time_s.c0"])
                (FOLDER / "notes.csv").write_bytes((FOLDER / "notes.csv").read_bytes().replace(b"fast", b"slow"))
                load()
                """);
        assertThat(run(1, python, "in Python/check.py"))
                .contains(
                        EXPECTED + "\n",
                        "Int64 True 2.0 nan 1970-01-01 00:00:00+00:00\n",
                        "270 2.0 nan nan nan nan\n",
                        "notes.csv does not have the SHA-256");
    }

    private static Path unzip(String name, byte[] bytes) throws IOException {
        Path folder = temporary.resolve(name);
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(bytes))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Path file = folder.resolve(entry.getName());
                Files.createDirectories(file.getParent());
                Files.copy(zip, file);
            }
        }
        return folder;
    }

    /** In the plainest locale, which does not know UTF-8. */
    private static String run(int status, String... command) throws Exception {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(temporary.toFile()).redirectErrorStream(true);
        builder.environment().put("LC_ALL", "C");
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(status);
        return output.replace("\r\n", "\n");
    }

    @Test
    void rCanUseEveryNameOfTheWideTablesAndEveryFactorInAFormula(Api api) throws Exception {
        Needs.programs("Rscript");
        MadeUpSession session = new MadeUpSession(api, """
        'factors': [{'name': '2nd_aid', 'assignment': 'between', 'levels': [{'name': 'a'}, {'name': 'b'}]},
                    {'name': 'repeat', 'assignment': 'between', 'levels': [{'name': 'a'}, {'name': 'b'}]},
                    {'name': '_pace', 'assignment': 'within', 'levels': [{'name': '1 m/s'}, {'name': '2 m/s'}]}]""");
        session.run(0);

        unzip(
                "names",
                api.get("/studies/" + session.study + "/export/archive.zip")
                        .expect(200)
                        .bytes());
        Files.writeString(temporary.resolve("names.R"), """
        options(warn = 2)
        source("names/load.R")
        for (table in tables) stopifnot(identical(names(table), make.names(names(table), unique = TRUE)))
        for (name in grep("_wide", names(tables), value = TRUE)) {
          stopifnot(identical(names(read.csv(paste0("names/", name, ".csv"))), codebook$name[codebook$table == name]))
        }
        cat(names(model.frame(time_s ~ X2nd_aid + Xrepeat + X_pace, tables$trials)), names(tables$trials_wide))
        """);

        assertThat(run(0, "Rscript", "names.R"))
                .contains("time_s X2nd_aid Xrepeat X_pace participant", " X2nd_aid Xrepeat order_row", " time_s.1_m_s");
    }
}
