package org.stridelab.protocols.settings;

import java.util.List;

/** The service by which the engine tells every other module what Stridelab comes with. */
public interface BuiltIns {
    /** The descriptors, as resources of the implementing class. */
    List<String> descriptors();
}
