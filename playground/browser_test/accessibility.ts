// Checks a page with axe-core.

import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

/** Gathering what passes, or merging frames in a second page, takes as long as the checks. */
function axeFor(page: Page): AxeBuilder {
  return new AxeBuilder({ page }).options({ resultTypes: ["violations"] }).setLegacyMode();
}

async function expectNone(axe: AxeBuilder, impacts: RegExp): Promise<void> {
  const { violations } = await axe.analyze();
  const found = violations.filter(({ impact }) => impacts.test(impact ?? ""));
  expect(found.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

const serious = /serious|critical/;

export function expectAccessible(page: Page): Promise<void> {
  return expectNone(axeFor(page), serious);
}

/** Minor findings count too. */
export function expectFlawless(page: Page, selector = "html"): Promise<void> {
  return expectNone(axeFor(page).include(selector), /^/);
}

/** Starts and ends in the light theme. Only the colors differ in the dark one. */
export async function expectAccessibleInBothThemes(
  page: Page,
  selector = "html",
  untilDark = async () => {},
): Promise<void> {
  await expectNone(axeFor(page).include(selector), serious);
  await page.emulateMedia({ colorScheme: "dark" });
  await untilDark();
  const colorRules = ["color-contrast", "link-in-text-block"];
  await expectNone(axeFor(page).include(selector).withRules(colorRules), serious);
  await page.emulateMedia({ colorScheme: "light" });
}
