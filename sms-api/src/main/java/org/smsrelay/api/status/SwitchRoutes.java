package org.smsrelay.api.status;

import java.util.Optional;
import org.smsrelay.common.channels.Switches;
import org.smsrelay.common.json.Fields;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/switches")
final class SwitchRoutes {
    private final Switches switches;

    SwitchRoutes(Switches switches) {
        this.switches = switches;
    }

    @GetMapping
    Switches.Position get() {
        return switches.position();
    }

    @PatchMapping
    Switches.Position set(Fields body) {
        body.only("platform", "fallback");
        Optional<Boolean> platform = body.flag("platform");
        Optional<Boolean> fallback = body.flag("fallback");
        platform.ifPresent(switches::setPlatform);
        fallback.ifPresent(switches::setFallback);
        return switches.position();
    }
}
