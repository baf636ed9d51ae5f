package org.stridelab.protocols.session;

/** What journals, uploads and recordings are made of; {@link RecordStream} writes and reads them. */
public sealed interface SessionRecord
        permits SessionPlan, StepEvent, TrialOpening, ChunkRecord, TrialClosing, Response, SicknessRating {}
