package org.smsrelay.tools.bench;

/** Notices that have been accepted and have not reached the platform yet. */
final class Backlog {
    private final Relay relay;
    private final Audience audience;
    private int accepted;

    Backlog(Rig rig) {
        relay = rig.relay();
        audience = rig.platform().expect(Audience.MOST);
    }

    int size() {
        return accepted - audience.arrived();
    }

    /** Sends lists until it is that long, within one list, unless the dispatcher keeps up. */
    void fillTo(int wanted) {
        do {
            int end = Math.min(audience.size(), accepted + Math.max(0, wanted - size()));
            Load.lists(relay, audience, accepted, end);
            accepted = end;
        } while (wanted - size() >= Load.LIST && accepted < audience.size());
    }
}
