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

    /** The program that turns HTTPS requests into provider calls. */
    public static final String RELAY = PROJECT + "/.shimpz/relay";

    /** An artifact that has this file runs behind the relay, with sockets on loopback. */
    public static final String RELAY_SETTINGS = RELAY + "/settings.json";

    /** A wrapped MCP server's packages. The artifact has them as one ZIP file of this name and {@code .zip}. */
    public static final String PACKAGES = PROJECT + "/runtime/packages";

    public static final String CONTAINERFILE = "Containerfile";

    private Layout() {}
}
