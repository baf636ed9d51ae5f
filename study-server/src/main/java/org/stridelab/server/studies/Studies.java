package org.stridelab.server.studies;

import jakarta.persistence.EntityManager;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.hibernate.exception.ConstraintViolationException;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.util.ConcurrentLruCache;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.study.PrivateItems;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.study.StudyFile;
import org.stridelab.protocols.tables.UserText;
import org.stridelab.server.accounts.Teams;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/** Creates, revises and finds studies. */
@Service
public class Studies {
    /** A removed study's id can be used again, so only together with {@code createdAt} is it a key for a cache. */
    public record Summary(String id, String title, int protocolVersion, Instant createdAt, boolean archived) {}

    private final StudyRepository studies;
    private final ProtocolVersions versions;
    private final EntityManager entities;
    private final ApplicationEventPublisher events;
    private final Catalogue catalogue;
    private final Teams teams;
    private final Clock clock;
    private final ConcurrentLruCache<Summary, PrivateItems> privateItems = new ConcurrentLruCache<>(
            50,
            newest -> PrivateItems.of(IntStream.rangeClosed(1, newest.protocolVersion())
                    .mapToObj(number -> version(newest.id(), number))
                    .toList()));
    private final Audit audit;

    Studies(
            StudyRepository studies,
            ProtocolVersions versions,
            EntityManager entities,
            ApplicationEventPublisher events,
            Catalogue catalogue,
            Teams teams,
            Clock clock,
            Audit audit) {
        this.studies = studies;
        this.versions = versions;
        this.entities = entities;
        this.events = events;
        this.catalogue = catalogue;
        this.teams = teams;
        this.clock = clock;
        this.audit = audit;
    }

    public boolean exists(String id) {
        return studies.existsById(id);
    }

    /** Newest first. */
    public List<Summary> all() {
        return studies.findAllByOrderByCreatedAtDesc().stream()
                .map(StudyEntry::summary)
                .toList();
    }

    /** Those that the viewer may read, newest first. */
    public List<Summary> visibleTo(Viewer viewer) {
        return all().stream().filter(study -> viewer.mayRead(study.id())).toList();
    }

    public Summary summary(String id) {
        return studies.findById(id).orElseThrow(() -> unknown(id)).summary();
    }

    /** Why nothing new can begin in the study. */
    public Optional<String> closure(String id) {
        return Optional.of("The study is archived. Bring it back to go on with it.")
                .filter(why -> summary(id).archived());
    }

    /** Refuses if the study is archived. Lock it first. */
    public void requireOpen(String id) {
        closure(id).ifPresent(why -> {
            throw Refusal.conflict(why);
        });
    }

    public Protocol current(String id) {
        return protocolOf(studies.findById(id).orElseThrow(() -> unknown(id)));
    }

    /** The current protocol, which stays so, and the study's participants as they are, until the transaction ends. */
    @Transactional(propagation = Propagation.MANDATORY)
    public Protocol lock(String id) {
        return protocolOf(studies.findLockedById(id).orElseThrow(() -> unknown(id)));
    }

    public Study version(String id, int number) {
        return versions.find(id, number).read(id + ", version " + number);
    }

    /** As its author wrote it. */
    public String file(String id, int number) {
        return versions.find(id, number).file();
    }

    /** By the choices of all of its versions. */
    public PrivateItems privateItems(String id) {
        return privateItems.get(summary(id));
    }

    /** Whoever sent the running request becomes the first member of its team. */
    @Transactional
    public Summary create(Study study) {
        if (studies.existsById(study.id())) {
            throw taken(study);
        }
        StudyEntry entry = new StudyEntry(study, clock.instant());
        try {
            entities.persist(entry);
            entities.flush();
        } catch (ConstraintViolationException e) {
            throw taken(study);
        }
        versions.add(study, 1);
        teams.admitCreator(study.id());
        audit.record("Created the study, with protocol version 1", study.id(), "");
        return entry.summary();
    }

    /** Makes the study's next version, unless nothing has changed. Sessions keep the version that they started with. */
    @Transactional
    public Summary revise(String id, Study revised, OptionalInt editedVersion) {
        StudyEntry entry = studies.findLockedById(id).orElseThrow(() -> unknown(id));
        requireOpen(id);
        requireId(id, revised);
        if (editedVersion.orElse(entry.protocolVersion()) != entry.protocolVersion()) {
            throw Refusal.conflict("Version " + entry.protocolVersion() + " was saved while you were editing version "
                    + editedVersion.getAsInt()
                    + ".");
        }
        Study before = protocolOf(entry).study();
        if (!before.text().strip().equals(revised.text().strip())
                || !before.catalogue().plugins().equals(revised.catalogue().plugins())) {
            boolean sameAssignments = before.hasSameAssignmentsAs(revised);
            if (!sameAssignments) {
                events.publishEvent(new Redesign(id));
            }
            entry.revise(revised, sameAssignments);
            versions.add(revised, entry.protocolVersion());
            audit.record("Saved protocol version " + entry.protocolVersion(), id, "");
        }
        return entry.summary();
    }

    /** A file that somebody brought. */
    public Study read(String source, byte[] file) {
        return read(source, UserText.of(source, file, StudyFile.MAX_BYTES));
    }

    public Study read(String source, String text) {
        return StudyFile.read(source, text.getBytes(StandardCharsets.UTF_8), catalogue);
    }

    public static void requireId(String id, Study revised) {
        if (!revised.id().equals(id)) {
            throw Refusal.conflict("The file's id is " + Wording.quote(revised.id()) + ", but this study's is "
                    + Wording.quote(id) + ".");
        }
    }

    /** Newest first. */
    public List<ProtocolVersions.Saved> versionsAfter(String id, int number) {
        return versions.after(id, number);
    }

    private Protocol protocolOf(StudyEntry entry) {
        return new Protocol(version(entry.id(), entry.protocolVersion()), entry.protocolVersion(), entry.designSince());
    }

    static Refusal unknown(String id) {
        return Refusal.notFound("There is no study " + Wording.quote(id) + ".");
    }

    private static Refusal taken(Study study) {
        return Refusal.conflict("A study with the id " + Wording.quote(study.id())
                + " exists already. Give this one another id, or edit that one.");
    }
}
