package dev.postern.local;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.postgresql.util.PasswordUtil;

/** Gives each service a role that owns one schema and can use no other. Every step can be repeated. */
public final class DatabaseRoles {
    private static final String OPENING = """
            -- The roles of the Space %1$s. Run this as the owner of the database %2$s, with CREATEROLE.
            -- It can be repeated. Keep it as secret as the passwords themselves.
            BEGIN;
            SET LOCAL client_min_messages = warning;
            DO $$ BEGIN
                IF current_database() <> '%2$s' THEN
                    RAISE 'connect to the database %2$s';
                END IF;
                -- For anyone else, the grants below would only warn.
                IF NOT pg_has_role((SELECT datdba FROM pg_database WHERE datname = '%2$s'), 'USAGE') THEN
                    RAISE 'run this as the owner of the database %2$s';
                END IF;
            END $$;
            REVOKE ALL ON DATABASE "%2$s" FROM PUBLIC;
            """;
    private static final String ROLE = """

            DO $$ BEGIN
                IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = '%1$s') THEN
                    CREATE ROLE "%1$s" LOGIN;
                    -- Only a superuser or a member can give a role a schema, or back its tables up.
                    GRANT "%1$s" TO CURRENT_USER;
                ELSIF NOT EXISTS (SELECT FROM pg_namespace WHERE nspname = '%1$s') THEN
                    RAISE 'the role %1$s exists, but has no schema in this database'
                        USING HINT = 'If another Space uses it, give this one another name. If none does, drop it.';
                END IF;
            END $$;
            ALTER ROLE "%1$s" PASSWORD '%3$s';
            GRANT CONNECT ON DATABASE "%2$s" TO "%1$s";
            CREATE SCHEMA IF NOT EXISTS "%1$s" AUTHORIZATION "%1$s";
            """;

    private DatabaseRoles() {}

    /**
     * One transaction that creates the roles {@code <space>_<service>} with the home's passwords. Neither name is
     * escaped, so the caller must have checked both.
     */
    public static String script(Home home, String space, String database) {
        return script(home, space, database, false);
    }

    /** Without {@code plainPasswords} it holds SCRAM verifiers, so the server never sees or logs a password. */
    public static String script(Home home, String space, String database, boolean plainPasswords) {
        StringBuilder script = new StringBuilder(OPENING.formatted(space, database));
        for (Service service : Service.values()) {
            if (service.hasDatabase()) {
                script.append(ROLE.formatted(
                        space + "_" + service.id(),
                        database,
                        plainPasswords
                                ? Home.read(home.passwordFile(service)).reveal().replace("'", "''")
                                : verifier(home, service)));
            }
        }
        return script.append("COMMIT;\n").toString();
    }

    static void createDatabase(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            try (ResultSet found =
                    statement.executeQuery("SELECT FROM pg_database WHERE datname = '" + Postgres.DATABASE + "'")) {
                if (!found.next()) {
                    statement.execute("CREATE DATABASE " + Postgres.DATABASE);
                }
            }
            statement.execute("REVOKE ALL ON DATABASE postgres, template1 FROM PUBLIC");
        }
    }

    static void createRoles(Connection connection, Home home) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(script(home, "postern", Postgres.DATABASE));
        }
    }

    private static String verifier(Home home, Service service) {
        return PasswordUtil.encodeScramSha256(
                Home.read(home.passwordFile(service)).reveal().toCharArray());
    }
}
