package org.stridelab.server.studies;
/** A study is about to be archived. Whoever has something under way in it refuses by throwing. */
public record Archiving(String study) {}
