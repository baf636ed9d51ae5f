package org.stridelab.launcher.bench;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.study.StudyFile;
import org.stridelab.protocols.wire.Handover;
import org.stridelab.protocols.wire.SessionRequest;
import org.stridelab.protocols.wire.StationIdentity;

/** An example study on a server, whose simulated participants are given by their numbers. */
record BenchStudy(Client admin, String study) {
    static BenchStudy create(Client admin, String example) throws IOException {
        admin.post("/studies", StudyFile.example(example).text().getBytes(StandardCharsets.UTF_8));
        return new BenchStudy(admin, example);
    }

    static String code(int number) {
        return "SIM" + number;
    }

    void enrol(int first, int last) throws IOException {
        String roster = IntStream.rangeClosed(first, last)
                .mapToObj(BenchStudy::code)
                .collect(Collectors.joining("\n", "code\n", "\n"));
        admin.post("/studies/" + study + "/participants?cohort=simulated", roster.getBytes(StandardCharsets.UTF_8));
    }

    SessionPlan start(int number, StationIdentity station) throws IOException {
        return admin.call(
                        "/studies/" + study + "/sessions",
                        new SessionRequest(code(number), station, TrialOpening.SIMULATED, null),
                        Handover.class)
                .plan();
    }

    /** The rows of a table, which is read as it comes. */
    long rows(String table, String participant) throws IOException {
        long lines = 0;
        try (InputStream in = admin.get(
                "/api/v1/studies/" + study + "/export/" + table + ".csv?cohort=simulated&participant=" + participant)) {
            byte[] block = new byte[1 << 16];
            for (int length = in.read(block); length >= 0; length = in.read(block)) {
                for (int at = 0; at < length; at++) {
                    lines += block[at] == '\n' ? 1 : 0;
                }
            }
        }
        return lines - 1;
    }
}
