package org.jmpirun.launcher.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.launcher.recorder.PeerBytes;
import org.junit.jupiter.api.Test;

class ProfilePageTest {
  @Test
  void usersTextStaysTextAndNothingIsLoaded() throws IOException {
    String text = "\"><script src=x>${body}&";
    JobProfile plain =
        Profiles.job(
            2,
            i ->
                Profiles.rank(i, Map.of("MPI_Send", Profiles.calls(8, 5 * i)), PeerBytes.of(8, 8)));

    String page = page(new JobProfile(text, List.of(text, text), plain.ranks()));

    assertThat(page).doesNotContain("<script", " href=", "url(");
    // In the command, the verdict, two ranks' rows and both ends of four pairs.
    assertThat(StringUtils.countMatches(page, "&quot;&gt;&lt;script src=x&gt;${body}&amp;"))
        .isEqualTo(1 + 1 + 2 + 2 * 4);
  }

  @Test
  void thousandsOfRanksAreGroupedAndTheSlowOneStillShows() throws IOException {
    String page = page(Profiles.stencil());

    assertThat(page)
        .hasSizeLessThan(300_000)
        .contains("A column is the mean of 32 ranks", "rank 2500: ", "ranks 0-31 to ranks 32-63")
        .as("sizes from 4 B to 4 MiB in eight columns")
        .contains(
            "under 8 times that", "<th>1 B</th><th>8 B</th><th>64 B</th>", "<th>2 MiB</th></tr>");
  }

  private static String page(JobProfile profile) throws IOException {
    StringWriter page = new StringWriter();
    ProfilePage.write(profile, page);
    return page.toString();
  }
}
