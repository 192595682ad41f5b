package dev.postern.sandbox.seccomp;

import dev.postern.sandbox.Resources;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Compiles the allowlist in {@code syscalls.txt} to classic BPF. Any other call fails with ENOSYS, which makes libraries
 * fall back to an older one: from {@code clone3}, whose flags a filter cannot read, to {@code clone}, for example.
 *
 * @see <a href="https://docs.kernel.org/userspace-api/seccomp_filter.html">Seccomp BPF</a>
 */
public final class SeccompFilter {
    private static final int LOAD = 0x20;
    private static final int AND = 0x54;
    private static final int JUMP_IF_EQUAL = 0x15;
    private static final int RETURN = 0x06;

    private static final int NUMBER_OFFSET = 0;
    private static final int ARCHITECTURE_OFFSET = 4;
    private static final int ARGUMENTS_OFFSET = 16;

    private static final int KILL = 0x80000000;
    private static final int ALLOW = 0x7fff0000;
    private static final int ASK_SUPERVISOR = 0x7fc00000;
    private static final int EPERM = 0x00050001;
    /** Succeeds without running. */
    private static final int IGNORE = 0x00050000;

    private static final int EAFNOSUPPORT = 0x00050061;
    private static final int ENOTTY = 0x00050019;
    private static final int ENOSYS = 0x00050026;

    private static final int ALL_BITS = -1;
    private static final int CLONE_NEW_NAMESPACES = 0x7e020000;
    private static final int MAP_SHARED_ANONYMOUS = 0x21;
    private static final int AF_UNIX = 1;
    private static final int SOCK_STREAM = 1;
    private static final int SOCK_DGRAM = 2;
    private static final int F_SETPIPE_SZ = 1031;
    private static final int TCGETS = 0x5401;
    private static final int FIONREAD = 0x541b;
    private static final int FIONBIO = 0x5421;
    private static final int FIONCLEX = 0x5450;
    private static final int FIOCLEX = 0x5451;

    private static final List<String[]> TEMPLATE_CALLS =
            rows("template_syscalls.txt").toList();

    private record Instruction(int operation, int skipIfTrue, int skipIfFalse, int operand) {
        Instruction(int operation, int operand) {
            this(operation, 0, 0, operand);
        }
    }

    private SeccompFilter() {}

    public static byte[] compile(Architecture architecture) {
        return compile(architecture, SeccompFilter::rule, ENOSYS);
    }

    /** The same, with TCP and UDP over IPv4. It is for a network namespace that has nothing but loopback. */
    public static byte[] compileForLoopback(Architecture architecture) {
        return compileWithSockets(architecture, SOCK_STREAM, SOCK_DGRAM);
    }

    /** The same with TCP alone, for sockets that are bound to loopback. A datagram could name another device to leave by. */
    public static byte[] compileForBoundSockets(Architecture architecture) {
        return compileWithSockets(architecture, SOCK_STREAM);
    }

    /** A template's filter, which also lets it put a child into new namespaces. */
    public static byte[] compileForTemplate(Architecture architecture) {
        return compile(
                architecture, call -> isWidened(call) ? List.of(new Instruction(RETURN, ALLOW)) : rule(call), ENOSYS);
    }

    /** What a child adds to its template's filter. The two together are {@link #compile}'s, and a short one loads faster. */
    public static byte[] compileLockdown(Architecture architecture) {
        return compile(architecture, call -> isWidened(call) ? rule(call) : List.of(), ALLOW);
    }

    /** A second filter, which holds each new process, thread or socket that the first allows until a supervisor has answered. */
    public static byte[] compileGate(Architecture architecture) {
        List<String> held = List.of("fork", "vfork", "clone", "socket");
        return compile(
                architecture,
                call -> held.contains(call) ? List.of(new Instruction(RETURN, ASK_SUPERVISOR)) : List.of(),
                ALLOW);
    }

    private static byte[] compileWithSockets(Architecture architecture, int... types) {
        return compile(
                architecture,
                Stream.concat(rows("syscalls.txt"), rows("loopback_syscalls.txt")),
                call -> loopbackRule(call, types),
                ENOSYS);
    }

    private static byte[] compile(Architecture architecture, Function<String, List<Instruction>> rules, int otherwise) {
        return compile(architecture, Stream.concat(rows("syscalls.txt"), TEMPLATE_CALLS.stream()), rules, otherwise);
    }

    private static byte[] compile(
            Architecture architecture,
            Stream<String[]> calls,
            Function<String, List<Instruction>> rules,
            int otherwise) {
        List<Instruction> program = new ArrayList<>(List.of(
                new Instruction(LOAD, ARCHITECTURE_OFFSET),
                new Instruction(JUMP_IF_EQUAL, 1, 0, architecture.auditId),
                new Instruction(RETURN, KILL),
                new Instruction(LOAD, NUMBER_OFFSET)));
        calls.filter(row -> !row[architecture.column].equals("-")
                        && !rules.apply(row[0]).isEmpty())
                .forEach(row -> {
                    List<Instruction> rule = rules.apply(row[0]);
                    program.add(
                            new Instruction(JUMP_IF_EQUAL, 0, rule.size(), Integer.parseInt(row[architecture.column])));
                    program.addAll(rule);
                });
        program.add(new Instruction(RETURN, otherwise));

        ByteBuffer bytes = ByteBuffer.allocate(8 * program.size()).order(ByteOrder.LITTLE_ENDIAN);
        for (Instruction instruction : program) {
            bytes.putShort((short) instruction.operation())
                    .put((byte) instruction.skipIfTrue())
                    .put((byte) instruction.skipIfFalse())
                    .putInt(instruction.operand());
        }
        return bytes.array();
    }

    private static Stream<String[]> rows(String table) {
        return Resources.text(SeccompFilter.class, table)
                .lines()
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .map(line -> line.split(" +", -1));
    }

    private static boolean isWidened(String call) {
        return call.equals("clone") || isForTemplates(call);
    }

    private static boolean isForTemplates(String call) {
        return TEMPLATE_CALLS.stream().anyMatch(row -> row[0].equals(call));
    }

    private static List<Instruction> rule(String call) {
        return switch (call) {
            case "socket" -> List.of(new Instruction(RETURN, EPERM));
            // asyncio wakes its loop through a socket pair.
            case "socketpair" -> byArgument(0, ALL_BITS, ALLOW, EPERM, AF_UNIX);
            case "clone" -> byArgument(0, CLONE_NEW_NAMESPACES, ALLOW, EPERM, 0);
            // Shared anonymous pages stay allocated after they are unmapped in part, where no limit sees them.
            case "mmap" -> byArgument(3, MAP_SHARED_ANONYMOUS, EPERM, ALLOW, MAP_SHARED_ANONYMOUS);
            case "ioctl" -> byArgument(1, ALL_BITS, ALLOW, ENOTTY, TCGETS, FIONREAD, FIONBIO, FIONCLEX, FIOCLEX);
            case "fcntl" -> byArgument(1, ALL_BITS, EPERM, ALLOW, F_SETPIPE_SZ);
            // Pid 0 is the caller, so the sandbox's first process is out of reach.
            case "prlimit64" -> byArgument(0, ALL_BITS, ALLOW, EPERM, 0);
            default -> List.of(new Instruction(RETURN, isForTemplates(call) ? ENOSYS : ALLOW));
        };
    }

    private static List<Instruction> loopbackRule(String call, int... types) {
        return switch (call) {
            // AF_INET; one of the types; the usual protocol, TCP or UDP.
            case "socket" ->
                Stream.of(
                                requiring(0, ALL_BITS, EAFNOSUPPORT, 2),
                                requiring(1, 0xf, EPERM, types),
                                byArgument(2, ALL_BITS, ALLOW, EPERM, 0, 6, 17))
                        .flatMap(List::stream)
                        .toList();
            // Only TCP_NODELAY is set. Any other option would open more of the kernel, and clients give up if one
            // fails.
            case "setsockopt" ->
                Stream.of(requiring(1, ALL_BITS, IGNORE, 6), byArgument(2, ALL_BITS, ALLOW, IGNORE, 1))
                        .flatMap(List::stream)
                        .toList();
            default -> rule(call);
        };
    }

    /** Goes on to the next instruction if the argument has one of the values. */
    private static List<Instruction> requiring(int index, int mask, int otherwise, int... values) {
        List<Instruction> rule = byArgument(index, mask, ALLOW, otherwise, values);
        return rule.subList(0, rule.size() - 1);
    }

    /** Compares an argument's low 32 bits, which is where the kernel reads each of these values. */
    private static List<Instruction> byArgument(int index, int mask, int onMatch, int otherwise, int... values) {
        List<Instruction> rule = new ArrayList<>();
        rule.add(new Instruction(LOAD, ARGUMENTS_OFFSET + 8 * index));
        rule.add(new Instruction(AND, mask));
        for (int i = 0; i < values.length; i++) {
            rule.add(new Instruction(JUMP_IF_EQUAL, values.length - i, 0, values[i]));
        }
        rule.add(new Instruction(RETURN, otherwise));
        rule.add(new Instruction(RETURN, onMatch));
        return rule;
    }
}
