package org.jmpirun.launcher.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Writer;
import org.apache.commons.io.IOUtils;

/** A profile as one web page, with no script, no other file and no network. */
public final class ProfilePage {
  private static final String TEMPLATE = "org/jmpirun/launcher/profile/profile.html";

  private ProfilePage() {}

  public static void write(JobProfile profile, Writer out) throws IOException {
    Markup page = new Markup();
    page.element("h1", ProfileSummary.headline(profile)).element("pre", profile.command());
    ProfileSummary.gaps(profile)
        .forEach(gap -> page.tags("<p class=\"gap\">").element("span", gap).tags("</p>\n"));
    if (!profile.ranks().isEmpty()) {
      ProfileVerdict verdict = ProfileVerdict.of(profile);
      page.tags("<div class=\"verdict\">")
          .element("strong", "Verdict: " + verdict.finding())
          .element("p", "Next: " + verdict.nextStep())
          .tags("</div>\n");
      TimeChart.addTo(page, profile);
      CallTable.addTo(page, profile);
      PeerMatrix.addTo(page, profile);
    }
    String template = IOUtils.resourceToString(TEMPLATE, UTF_8, ProfilePage.class.getClassLoader());
    out.write(template.replace("${body}", page.toString()));
  }
}
