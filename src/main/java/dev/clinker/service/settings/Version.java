package dev.clinker.service.settings;

/** The version of this program, as in {@code pom.xml}. */
public final class Version {
    public static final String NUMBER = "0.2.0";

    private Version() {}
}
