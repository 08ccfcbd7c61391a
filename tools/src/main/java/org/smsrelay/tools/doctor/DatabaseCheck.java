package org.smsrelay.tools.doctor;

import java.util.List;
import org.smsrelay.tools.server.DatabaseAdmin;
import org.smsrelay.tools.server.Given;

final class DatabaseCheck implements Check {
    @Override
    public String subject() {
        return "MongoDB";
    }

    @Override
    public List<Finding> run(Site site) {
        var url = site.backends().mongodbUrl();
        if (url.isEmpty()) {
            return List.of(Finding.unset(subject(), Given.MONGODB_URL));
        }
        return List.of(
                new DatabaseAdmin(url).answers()
                        ? Finding.ok(subject(), "It answers, and accepts the login.")
                        : Finding.fault(
                                subject(),
                                "It does not answer, or refuses the login.",
                                "Run ./sms up and read logs/mongodb.log; a full disk stops it. For a server of your own, check SMS_MONGODB_URL."));
    }
}
