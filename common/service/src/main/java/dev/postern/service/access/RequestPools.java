package dev.postern.service.access;

import dev.postern.service.limit.FairPool;
import java.util.Set;

/**
 * What the callers of some roles may take of a replica. Each pool is shared out by Team, or by caller where there is no
 * Team. A Service declares one bean for each kind of caller that it does not trust, so that none can crowd out another.
 *
 * @param open requests from their admission until their answer has been sent; one more is refused
 * @param memory bytes of heap for bodies and what is parsed from them; one more waits
 * @param turns requests that are being worked on; one more waits
 */
public record RequestPools(Set<String> roles, FairPool<String> open, FairPool<String> memory, FairPool<String> turns) {}
