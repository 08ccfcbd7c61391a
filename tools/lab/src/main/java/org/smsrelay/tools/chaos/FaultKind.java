package org.smsrelay.tools.chaos;

import java.util.EnumSet;
import java.util.List;

/** The kinds of fault. A short schedule takes them from the top, so those that are soon over come first. */
enum FaultKind {
    DISPATCHER_FROZEN("SIGSTOP of a dispatcher"),
    PLATFORM_DROPS("a platform drops connections"),
    LINE_CUT("a line's connection is cut"),
    PHONE_OFFLINE("a phone loses its network"),
    PLATFORM_THROTTLES("a platform throttles"),
    API_FROZEN("SIGSTOP of an API"),
    BRIDGE_FROZEN("SIGSTOP of a phone bridge"),
    BROKER_FROZEN("SIGSTOP of RabbitMQ"),
    DATABASE_FROZEN("SIGSTOP of MongoDB"),
    PHONE_DIES("a phone dies mid-send"),
    PLATFORM_HANGS("a platform hangs"),
    DISK_ALARM("a disk alarm in RabbitMQ"),
    DISPATCHER_KILLED("SIGKILL of a dispatcher"),
    API_KILLED("SIGKILL of an API"),
    BRIDGE_KILLED("SIGKILL of a phone bridge"),
    BROKER_KILLED("SIGKILL of RabbitMQ"),
    DATABASE_KILLED("SIGKILL of MongoDB"),
    DATABASE_OUTAGE("all of MongoDB is down"),
    DELAY_QUEUES_PURGED("all delay queues are purged"),
    PLATFORM_OUTAGE("all platforms are switched off"),
    BROKER_DATA_LOST("all of RabbitMQ's data is lost"),
    NODE_PARTITIONED("a node is cut off from the other nodes"),
    NODE_UNREACHABLE("a node is cut off from the other nodes and the services"),
    BROKER_NODE_LOST("a RabbitMQ node is lost for good"),
    DATABASE_MEMBER_LOST("MongoDB's primary is lost for good");

    /** Those that may come any number of times. */
    static final List<FaultKind> RECURRING = List.copyOf(EnumSet.range(DISPATCHER_FROZEN, DATABASE_KILLED));

    final String description;

    FaultKind(String description) {
        this.description = description;
    }
}
