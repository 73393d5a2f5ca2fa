import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import type { Api } from "../support/api.js";
import { perFile } from "../support/cleanup.js";
import { program } from "../support/programs.js";
import type { Team } from "../support/sessions.js";

/** Only catches a hang. */
export const PATIENCE = { timeout: 90_000 };

const NO_BACKGROUND_NETWORKING = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];

/** Pages refresh every 2 or 10 seconds. One that does not refresh still fails its test. */
const QUICKER_REFRESH = `{
  const every = setInterval;
  window.setInterval = (run, milliseconds) => every(run, milliseconds / 4);
}`;

const browser = perFile(launch, (launched) => launched.close());

const people = new WeakMap<Page, { asked: number; discards: boolean }>();

/** How often the tab has asked before discarding typed work, and what it is told. */
export const personAt = (page: Page) => people.get(page)!;

function launch(): Promise<Browser> {
  const args = [...NO_BACKGROUND_NETWORKING, "--disable-gpu"];
  return chromium.launch({ executablePath: program("chromium"), args, ...PATIENCE });
}

interface Options {
  /** Chromium logs each request that fails. These are the failures that the test brings about. */
  readonly failures?: RegExp;
}

/** A new tab. The test fails if it logs an error, opens another prompt or asks another host. */
export async function openTab(url: string, { failures }: Options = {}): Promise<Page> {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await (await browser()).newContext({ permissions });
  context.setDefaultTimeout(PATIENCE.timeout);
  await context.addInitScript(QUICKER_REFRESH);
  const page = await context.newPage();

  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(`Uncaught: ${error.message}`));
  const person = { asked: 0, discards: true };
  people.set(page, person);
  page.on("dialog", (dialog) => {
    if (dialog.type() === "beforeunload" || dialog.message() === "Discard what you typed?") {
      person.asked += 1;
      return void (person.discards ? dialog.accept() : dialog.dismiss());
    }
    faults.push(`Prompt: ${dialog.message()}`);
    void dialog.dismiss();
  });
  page.on("console", (message) => {
    const text = message.text();
    const isExpected = text.startsWith("Failed to load resource") && failures?.test(text);
    if (message.type() === "error" && !isExpected) faults.push(`${text} ${message.location().url}`);
  });
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) faults.push(request.url());
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });

  await page.goto(url);
  return page;
}

export async function signIn(page: Page, { token }: Api): Promise<void> {
  await page.getByLabel("Admin token").fill(token!);
  await button(page, "Sign in").click();
}

/** A tab that is signed in as the team's lead, on a page of its workspace. */
export async function openConsole(team: Team, path: string, options?: Options): Promise<Page> {
  const page = await openTab(`${team.admin.url}/console/#/workspaces/${team.id}/${path}`, options);
  await signIn(page, team.admin);
  await page.getByRole("navigation", { name: "Pages" }).waitFor();
  return page;
}

type Scope = Page | Locator;

export const button = (scope: Scope, name: string) =>
  scope.getByRole("button", { name, exact: true });

export const field = (scope: Scope, label: string) => scope.getByLabel(label, { exact: true });

export const card = (page: Page, title: string) =>
  page.locator("section", { has: page.getByRole("heading", { name: title, exact: true }) });

export async function loaded(page: Page): Promise<void> {
  await page.getByRole("heading", { level: 1 }).waitFor();
  await page.getByText("Loading…").first().waitFor({ state: "detached" });
}

/** Follows a link of the sidebar, or a tab. */
export async function go(page: Page, name: string): Promise<void> {
  const link = page.getByRole("navigation").getByRole("link", { name: new RegExp(`^${name}`) });
  await link.click();
  await link.and(page.locator("[aria-current]")).waitFor();
}

/** Presses a dialog's button, and waits for it to close, which it does once the server agrees. */
export async function submit(page: Page, name: string): Promise<void> {
  await button(page.getByRole("dialog"), name).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

/** Its matchers wait until the visible text agrees. */
export const expectText = (locator: Locator) => expect.poll(() => locator.innerText(), PATIENCE);

export async function copy(page: Page, label: string): Promise<string> {
  const figure = page.getByRole("figure").filter({ has: button(page, `Copy ${label}`) });
  await figure.getByRole("button").click();
  await expectText(figure.getByRole("status")).toBe("Copied");
  return page.evaluate("navigator.clipboard.readText()");
}

export async function compileBrief(page: Page, task: string): Promise<void> {
  await go(page, "Brief");
  await field(page, "Task").fill(task);
  await button(page, "Compile the brief").click();
  await card(page, "Sections").waitFor();
}

/** Opens a section of the brief that is shown, and gives its text. */
export async function readSection(page: Page, name: string): Promise<string> {
  const sections = card(page, "Sections");
  await sections.getByRole("button", { name: `. ${name}` }).click();
  return sections.locator("pre").innerText();
}
