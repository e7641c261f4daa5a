package org.jmpirun.launcher.options;

import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Lists a command's options under the headings of their groups. */
public final class OptionHelp {
  private static final int WIDTH = 100;
  private static final int OPTION_COLUMN = 34;

  private OptionHelp() {}

  public static void install(CommandLine command) {
    command.setUsageHelpWidth(WIDTH).setUsageHelpLongOptionsMaxWidth(OPTION_COLUMN);
    command.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, OptionHelp::render);
  }

  private static String render(Help help) {
    List<OptionSpec> all =
        help.commandSpec().options().stream().filter(spec -> !spec.hidden()).toList();
    StringBuilder text = new StringBuilder();
    text.append(list(help, all.stream().filter(o -> !(o.userObject() instanceof Option)).toList()));
    for (Option.Group group : Option.Group.values()) {
      List<OptionSpec> members =
          all.stream().filter(o -> o.userObject() instanceof Option p && p.group == group).toList();
      if (!members.isEmpty()) {
        text.append('\n').append(group.heading).append(":\n").append(list(help, members));
      }
    }
    return text.toString();
  }

  private static String list(Help help, List<OptionSpec> options) {
    return help.optionListExcludingGroups(
        options, help.createDefaultLayout(), null, help.parameterLabelRenderer());
  }
}
