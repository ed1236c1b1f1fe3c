#include "golden/report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/byte_order.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "golden/escape.hpp"
#include "golden/log.hpp"
#include "golden/report_assets.hpp"

namespace wobble {
namespace {

using Verdicts = std::vector<const Verdict*>;

std::string data_address(std::string_view png) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string address = "data:image/png;base64,";
  for (std::size_t at = 0; at < png.size(); at += 3) {
    const std::string_view bytes = png.substr(at, 3);
    const std::uint32_t group = PackedNumbers{bytes}.at(0, 3);
    for (std::size_t i = 0; i < 4; ++i) address += i <= bytes.size() ? digits[group >> (18 - 6 * i) & 63] : '=';
  }
  return address;
}

std::string percent(int part, int whole) { return fmt::format("{:.4f}%", 100.0 * part / whole); }

std::string pane(std::string_view role, std::string_view label, std::string_view png, Size size, Size stage,
                 std::string_view overlay = "") {
  return fmt::format(
      R"(<div class="pane {0}"><img alt="{1}" draggable="false" style="width:{2}" src="{3}"><span>{1}</span>{4}</div>)",
      role, label, percent(size.width, stage.width), data_address(png), overlay);
}

std::string outline_of(const Difference& difference, Size stage) {
  if (difference.pixels == 0) return "";
  return fmt::format(R"(<i class="box" style="left:{};top:{};width:{};height:{}"></i>)",
                     percent(difference.box.left, stage.width), percent(difference.box.top, stage.height),
                     percent(difference.box.width(), stage.width), percent(difference.box.height(), stage.height));
}

std::string figure(const Exhibit& exhibit) {
  const Difference& difference = exhibit.difference;
  const Size stage{std::max(difference.expected_size.width, difference.actual_size.width),
                   std::max(difference.expected_size.height, difference.actual_size.height)};
  const std::string sides = fmt::format("--width:{};--height:{}", stage.width, stage.height);
  if (exhibit.expected.empty()) {
    return fmt::format(R"(<figure style="{}"><figcaption><b>Frame {}</b> no golden yet</figcaption>
<div class="stage">{}</div></figure>
)",
                       sides, exhibit.frame, pane("actual", "Actual", exhibit.actual, stage, stage));
  }
  const std::string cursor = R"(<i class="cursor"></i>)";
  return fmt::format(R"(<figure class="pair" style="{0}" data-x="{1}" data-y="{2}">
<figcaption><b>Frame {3}</b> {4}</figcaption>
<div class="stage" tabindex="0" aria-label="Pictures. The arrow keys move the pixel zoom">{5}{6}{7}<i class="seam"></i></div>
<input class="wipe" type="range" step="0.1" aria-label="Where expected ends and actual begins">
<div class="zoom">
<div>{8}<p>Expected<output></output></p></div>
<div>{8}<p>Actual<output></output></p></div>
<div>{8}<p>Difference at<output></output><output></output></p></div>
</div></figure>
)",
                     sides, difference.worst_x, difference.worst_y, exhibit.frame, difference.to_string(),
                     pane("expected", "Expected", exhibit.expected, difference.expected_size, stage, cursor),
                     pane("actual", "Actual", exhibit.actual, difference.actual_size, stage, cursor),
                     pane("marks", "Difference", exhibit.marks, stage, stage, outline_of(difference, stage) + cursor),
                     R"(<canvas width="252" height="132"></canvas>)");
}

std::string finding_block(const Finding& finding) {
  std::string details;
  for (const std::string& detail : finding.details) details += "<li>" + html_text(detail) + "</li>";
  return fmt::format("<div class=\"finding {}\"><p>{}</p><ul>{}</ul></div>\n", finding.kind_name(),
                     html_text(finding.headline), details);
}

std::string notes_of(const Verdict& verdict) {
  std::string html;
  for (const std::string& note : verdict.notes) html += "<p class=\"note\">Note: " + html_text(note) + "</p>";
  for (const std::string& warning : verdict.warnings) html += "<p class=\"note\">" + html_text(warning) + "</p>";
  return html;
}

void add_failures(const Verdicts& failed, std::string& html) {
  if (failed.empty()) return;
  html += "<h2>Failed</h2>\n";
  const auto has_pair = [](const Verdict* verdict) {
    return std::ranges::any_of(verdict->exhibits, [](const Exhibit& exhibit) { return !exhibit.expected.empty(); });
  };
  if (std::ranges::any_of(failed, has_pair)) {
    html += R"(<div class="modes" role="group" aria-label="View">
<button value="side" title="Key 1" aria-pressed="true">Side by side</button>
<button value="slider" title="Key 2" aria-pressed="false">Slider</button>
<button value="blink" title="Key 3" aria-pressed="false">Blink</button>
<button value="difference" title="Key 4" aria-pressed="false">Difference</button>
</div>
)";
  }
  for (std::size_t i = 0; i < failed.size(); ++i) {
    const Verdict& verdict = *failed[i];
    html += fmt::format(
        R"(<section class="scene" id="failure{}"><div class="title"><h3>{}</h3><code class="path">{}</code></div>)", i,
        html_text(verdict.name), html_text(verdict.scene_path));
    for (const Finding& finding : verdict.findings) html += finding_block(finding);
    html += notes_of(verdict);
    if (!verdict.accept_command.empty()) {
      html += "<p class=\"note\">To accept it: <code>" + html_text(verdict.accept_command) + "</code></p>";
    }
    for (const Exhibit& exhibit : verdict.exhibits) html += figure(exhibit);
    if (const auto hidden = std::ssize(verdict.failed_frames) - std::ssize(verdict.exhibits); hidden > 0) {
      html +=
          fmt::format("<p class=\"more\">Left out to keep this page small: {}.</p>", counted(hidden, "failing frame"));
    }
    html += "</section>\n";
  }
}

void add_passes(const Verdicts& passed, std::string& html) {
  if (passed.empty()) return;
  html += "<h2>Passed</h2>\n<ul class=\"gallery\">\n";
  for (const Verdict* verdict : passed) {
    html += "<li>";
    if (!verdict->portrait.empty()) html += fmt::format(R"(<img alt="" src="{}">)", data_address(verdict->portrait));
    html += fmt::format("<div><b>{}</b><p>{}</p>{}</div></li>\n", html_text(verdict->name), html_text(verdict->summary),
                        notes_of(*verdict));
  }
  html += "</ul>\n";
}

void add_orphans(const std::vector<Orphan>& orphans, std::string& html) {
  if (orphans.empty()) return;
  html += "<h2>Goldens without a scene</h2>\n";
  for (const Orphan& orphan : orphans) {
    html += fmt::format("<p><code>{}</code> ({})</p>\n", html_text(orphan.folder), html_text(orphan.message));
  }
}

std::string header(const Outcome& outcome, const Verdicts& failed, const Verdicts& passed) {
  std::string html = fmt::format(R"(<header><p>wobble test · engine revision {}</p><h1>{}</h1><div class="meter">)",
                                 engine_revision, tally(outcome));
  if (!failed.empty()) html += fmt::format(R"(<i class="bad" style="flex:{}"></i>)", failed.size());
  if (!passed.empty()) html += fmt::format(R"(<i style="flex:{}"></i>)", passed.size());
  html += "</div>\n";
  if (failed.size() > 1) {
    html += "<nav>";
    for (std::size_t i = 0; i < failed.size(); ++i) {
      html += fmt::format(R"(<a href="#failure{}">{}</a>)", i, html_text(failed[i]->name));
    }
    html += "</nav>\n";
  }
  if (!outcome.accept_command.empty()) {
    html += fmt::format(
        R"(<div class="accept"><span>To accept the new pictures</span><code>{}</code><button>Copy</button></div>)",
        html_text(outcome.accept_command));
  }
  return html + "</header>\n";
}

}  // namespace

std::string report_page(const Outcome& outcome) {
  Verdicts failed;
  Verdicts passed;
  for (const Verdict& verdict : outcome.verdicts) (verdict.passed() ? passed : failed).push_back(&verdict);

  std::string html = fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{} · wobble test</title>
<style>
{}</style>
{}<main data-mode="side">
)",
                                 tally(outcome), report_style, header(outcome, failed, passed));
  add_failures(failed, html);
  add_passes(passed, html);
  add_orphans(outcome.orphans, html);
  html += fmt::format("</main>\n<script>\n{}</script>\n", report_script);
  return html;
}

}  // namespace wobble
