package dev.postern.spec.artifact;

/** Where things are in an artifact, relative to the root that its code sees. */
public final class Layout {
    /** The project's source, without its tests. */
    public static final String PROJECT = "opt/shimpz";

    public static final String MANIFEST = PROJECT + "/shimpz.toml";
    public static final String ROUTES = PROJECT + "/postern.toml";
    public static final String CONTRACT = PROJECT + "/shimpz.contract.json";
    public static final String PACK = PROJECT + "/shimpz.pack.json";
    public static final String LOCK = PROJECT + "/requirements.lock";
    public static final String SOURCE_PACKAGE = PROJECT + "/.shimpz/source.package";
    public static final String BUILD_INFO = PROJECT + "/.shimpz/build.json";
    public static final String SITE_PACKAGES = PROJECT + "/runtime/site-packages";
    public static final String PROGRAMS = "usr/local/bin";
    public static final String LAUNCHER = PROGRAMS + "/shimpz-action";
    /** Python that a template may run, so none of the Assistant's. It defines {@code attempt}. Only with our own SDK. */
    public static final String TEMPLATE = PROGRAMS + "/shimpz-template";

    public static final String CONTAINERFILE = "Containerfile";

    private Layout() {}
}
