package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.OutputStream;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.wire.Command;
import org.stridelab.protocols.wire.StationReport;
import org.stridelab.server.sessions.Heartbeats;

@ExtendWith(SharedServer.class)
@Tag(SharedServer.RUN_ONCE)
class OneWriterTest {
    @Test
    void theServersSecondWriterWaitsForTheFirstAndItsReadersDoNot(StudyServer server) throws Exception {
        DataSource database = server.context().getBean(DataSource.class);
        JdbcClient jdbc = JdbcClient.create(database);
        ExecutorService others = Executors.newCachedThreadPool();
        try (Connection first = database.getConnection()) {
            first.setAutoCommit(false);
            first.prepareStatement("select id from lab\nfor update").executeQuery();
            Future<Integer> write = others.submit(
                    () -> jdbc.sql("delete from login_failure where 1 = 0").update());
            assertThat(others.submit(() -> jdbc.sql("select id from lab")
                                    .query(Integer.class)
                                    .single())
                            .get())
                    .isOne();
            assertThatThrownBy(() -> write.get(200, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
            first.rollback();
            assertThat(write.get()).isZero();
        } finally {
            others.shutdown();
        }
    }

    @Test
    void aHeartbeatIsAnsweredWhileAnotherWriteGoesOn(Api api, StudyServer server) throws Exception {
        String study = api.createStudy(Api.conditions(2));
        api.enrol(study, "real", "P1").expect(201);
        MadeUpStation station = new MadeUpStation(api).pair();
        SessionPlan plan = station.start(study, "P1");
        server.context().getBean(Heartbeats.class).give(plan.session(), Command.Kind.STOP);
        try (Connection writer = server.context().getBean(DataSource.class).getConnection()) {
            writer.setAutoCommit(false);
            writer.prepareStatement("select id from lab for update").executeQuery();
            assertThat(station.beat(
                                    plan.session(),
                                    new StationReport(
                                            "headset", Map.of(), "a trial", null, null, true, null, false, null, null))
                            .commands())
                    .hasSize(1);
        }
    }

    @Test
    void aBackupWhoseReaderStallsHoldsUpNoWriter(StudyServer server) throws Exception {
        DataSource database = server.context().getBean(DataSource.class);
        Runnable write = () -> JdbcClient.create(database)
                .sql("delete from login_failure where 1 = 0")
                .update();
        List<CompletableFuture<Void>> writes = new ArrayList<>();
        OutputStream stallingUntilAWriteIsThrough = new OutputStream() {
            @Override
            public void write(int one) {}

            @Override
            public void write(byte[] bytes, int from, int length) {
                writes.add(CompletableFuture.runAsync(write));
                assertThat(writes.get(writes.size() - 1)).succeedsWithin(20, TimeUnit.SECONDS);
            }
        };
        SharedServer.backUp(server, stallingUntilAWriteIsThrough);
        assertThat(writes).isNotEmpty();
    }
}
