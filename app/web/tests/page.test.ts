import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { after, test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { atRest, button, cli, desktopRun, downloaded, exported, finish, phone, playFor, visit, written } from "./support.ts";

after(finish);

const slider = (page: Page, name: string) => page.getByRole("slider", { name, exact: true });
const field = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
const notice = (page: Page, hasText: string | RegExp) => page.locator("#notices p", { hasText }).waitFor();

async function drag(page: Page, target: Locator, from: number, to: number) {
  const { x, y, width, height } = (await target.boundingBox())!;
  await page.mouse.move(x + from * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + to * width, y + height / 2, { steps: 8 });
  await page.mouse.up();
}

/** Downloads the paused run, and holds the desktop to what the page shows. */
async function handedIn(page: Page) {
  const { step, hash } = await atRest(page);
  const file = await downloaded(page);
  const replayed = desktopRun(file);
  assert.deepEqual([replayed.step, replayed.state_hash], [step, hash]);
  assert.match(cli("summary", file), /,matches,/);
  return { file, step, hash, text: readFileSync(file, "utf8") };
}

/** How many of a canvas's pixels have been drawn on. */
const inkOf = (canvas: Locator) =>
  canvas.evaluate((element: HTMLCanvasElement) => {
    const { data } = element.getContext("2d")!.getImageData(0, 0, element.width, element.height);
    return data.filter((value, at) => at % 4 === 3 && value > 0).length;
  });

test("a slider, an action and a rewind are replayed by the desktop, and the file opens again", () =>
  visit(exported("birds"), async (page) => {
    await playFor(page, 10);
    await drag(page, slider(page, "Cohesion"), 0.2, 0.7);
    await page.keyboard.press("s");
    await playFor(page, 120);
    await button(page, "Pause").click();
    const end = await atRest(page);
    await slider(page, "Timeline").fill(String(end.step - 30));
    await atRest(page, end.step - 30);
    const { file, step, hash, text } = await handedIn(page);
    assert.match(text, /set = \{ cohesion_weight[^]*scatter/);
    assert.notEqual(hash, desktopRun("birds", "--steps", String(step)).state_hash);
    assert.ok((await inkOf(page.locator("#view"))) > 1000);
    assert.ok((await inkOf(page.locator("figure canvas").first())) > 1000);

    await button(page, "Restart").click();
    await atRest(page, 0);
    await page.keyboard.press("Control+z");
    assert.equal((await atRest(page, step)).hash, hash);
    await drag(page, slider(page, "Timeline"), 0.5, 0);
    assert.equal((await atRest(page, 0)).hash, desktopRun("birds", "--steps", "0").state_hash);
    
    await page.locator("#chooser").setInputFiles(file);
    await page.getByRole("dialog").getByRole("button", { name: "Open" }).click();
    assert.equal((await atRest(page, step)).hash, hash);
  }));

test("it is worked by keyboard, and every control has a name", () =>
  visit(exported("follow-the-pointer"), async (page) => {
    await atRest(page, 5);
    const tabTo = async (name: string) => {
      for (let left = 60; !(await page.locator(":focus").count()) || !(await page.locator(":focus").ariaSnapshot()).includes(`"${name}`); --left) {
        assert.ok(left > 0, `Tab never comes to ${name}`);
        await page.keyboard.press("Tab");
      }
    };
    await tabTo("Step forward");
    await page.keyboard.press("Enter");
    await atRest(page, 6);
    await tabTo('Alignment"');
    await page.keyboard.press("ArrowRight");
    await tabTo("The run");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("Space");
    await playFor(page, 10);
    await page.keyboard.press("Space");
    assert.match((await handedIn(page)).text, /alignment_weight = 0\.8\d \}[^]*pointer_moves/);
    await page.locator("#view").press("Enter");
    await page.getByRole("region", { name: /^Boid \d+$/ }).getByRole("rowheader", { name: "Cohesion" }).waitFor();
    await page.getByText("More", { exact: true }).last().click();
    assert.doesNotMatch(await page.locator("body").ariaSnapshot(), /- (button|slider|textbox|combobox|checkbox|img)(?! ")/);
  }, { link: "#step=5" }));

test("a finger is the pointer, and nothing is wider than a phone", async () => {
  await visit(exported("follow-the-pointer"), async (page) => {
    await playFor(page, 5);
    const touch = await page.context().newCDPSession(page);
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 100, y: 150 }] });
    await playFor(page, 15);
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 200, y: 190 }] });
    await playFor(page, 15);
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await button(page, "Pause").tap();
    const moves = /pointer_moves = \[([^\]]*)/.exec((await handedIn(page)).text)![1].split(",").map(Number);
    // To the right, and down the screen.
    assert.ok(moves[4] > moves[1] + 200 && moves[5] < moves[2] - 80, String(moves));
  }, phone);
  for (const name of ["birds", "rule-by-rule", "typed-flock", "lesson-crowd"]) {
    await visit(exported(name), async (page) => {
      await atRest(page, 5);
      await page.locator("details").evaluateAll((all) => all.forEach((each) => each.setAttribute("open", "")));
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, name);
    }, { ...phone, link: "#step=5" });
  }
});

test("a compared run is tuned alone, or with the others", () =>
  visit(exported("rule-by-rule"), async (page) => {
    await atRest(page, 20);
    const cohesion = field(page, "Cohesion, as a number");
    const shows = (value: string) => page.waitForFunction(([input, value]) => (input as HTMLInputElement).value === value, [handle, value] as const);
    const handle = await cohesion.elementHandle();
    const runs = page.getByRole("combobox", { name: "The run to change" });
    await runs.selectOption("Run C");
    await shows("0.8");
    await cohesion.fill("2.5");
    await cohesion.press("Enter");
    await page.locator("#view").click({ position: { x: 20, y: 100 } });
    await shows("0");
    await runs.selectOption("All runs");
    await field(page, "Separation, as a number").fill("3");
    await button(page, "Play").click();
    await playFor(page, 10);
    await button(page, "Pause").click();
    const { text } = await handedIn(page);
    assert.equal(text.match(/cohesion_weight = 2\.5/g)?.length, 1);
    assert.equal(text.match(/separation_weight = 3\b/g)?.length, 3);
  }, { link: "#step=20" }));

test("what is refused is told, and changes nothing", () =>
  visit(exported("birds"), async (page) => {
    await notice(page, "A step is a whole number");
    await page.evaluate(() => (location.hash = "step=30"));
    const before = await atRest(page, 30);
    const cohesion = field(page, "Cohesion, as a number");
    await cohesion.fill("-4");
    await cohesion.press("Enter");
    await notice(page, /Cohesion .*0 to 1,000/);
    assert.equal(await cohesion.inputValue(), "0.8");
    await page.locator("#chooser").setInputFiles(written("bad.throng", 'format = 1\nmodel = "flok"\n'));
    await notice(page, /bad\.throng:2.*flock/);
    await page.locator("#chooser").setInputFiles(written("huge.throng", new Uint8Array(70 << 20)));
    await notice(page, /huge\.throng.*64 MB/);
    assert.deepEqual(await atRest(page), before);
  }, { link: "#step=soon" }));

test("the rules are edited, with a mistake shown and kept", () =>
  visit(exported("typed-flock"), async (page) => {
    await atRest(page, 10);
    const editor = field(page, "Rules");
    const text = await editor.inputValue();
    await editor.fill(text.replace("within(sight)", "within(sigt)"));
    await page.locator("#verdict", { hasText: /Line 7: .*sight/ }).waitFor();
    assert.equal(await page.locator("#underlay u").textContent(), "sigt");
    assert.match((await handedIn(page)).text, /within\(sigt\)/);
    await editor.fill(text.replace("within(sight)", "nearest(6)"));
    await editor.press("Control+Enter");
    await page.locator("#verdict", { hasText: "This text is running" }).waitFor();
    await playFor(page, 10);
    await button(page, "Pause").click();
    const { step, hash } = await handedIn(page);
    assert.notEqual(hash, desktopRun("typed-flock", "--steps", String(step)).state_hash);
  }, { link: "#step=10" }));

const homework = `format = 1
model = "kuramoto"
title = "Fireflies"
hide_answers = true
notes = "Answer the page."

[student]

[[pages]]
title = "Past $K_c$"
question = 'Is $r = \\sqrt{1 - K_c/K}$ more than a half?'
explanation = "The fast ones lock last."
control = "coupling"
expect = 0.7
tolerance = 0.1

[pages.experiment]
model = "kuramoto"
`;

test("homework is answered, revealed and marked", () =>
  visit(exported(written("fireflies.throng", homework)), async (page) => {
    await field(page, "Your name").fill("Zoë 课");
    await button(page, "Begin").click();
    assert.ok((await page.getByRole("img", { name: "r = \\sqrt{1 - K_c/K}" }).boundingBox())!.width > 80);
    await button(page, "Set the scene").click();
    await drag(page, page.locator("#cue").getByRole("slider"), 0.3, 0.6);
    await field(page, "Your answer").fill("1,470");
    await page.getByText("cannot be read as one number").waitFor();
    await field(page, "Your answer").fill("0,72");
    await playFor(page, 10);
    await button(page, "Pause").click();
    const hidden = await handedIn(page);
    assert.equal(basename(hidden.file), "fireflies - Zoë 课.throng");
    assert.match(cli("summary", hidden.file), /Zoë 课.*,false,"0,72",0.7,right,/);
    assert.equal(await page.getByText("The fast ones lock last.").count(), 0);

    await button(page, "Reveal the answers").click();
    await button(page, "Reveal").click();
    await button(page, "Explain").click();
    await page.getByText("The fast ones lock last.").waitFor();
    assert.match(cli("summary", await downloaded(page)), /,true,"0,72"/);
  }));

test("an answer that is typed as the page turns stays with its own page", () =>
  visit(exported(written("hurried.throng", homework)), async (page) => {
    await button(page, "Begin").click();
    await field(page, "Your answer").waitFor();
    // In one task, so that no report comes between them.
    await page.locator("#answer-number").evaluate((answer: HTMLInputElement) => {
      document.getElementById("previous")!.click();
      answer.value = "0.72";
      answer.dispatchEvent(new Event("input"));
    });
    await button(page, "Begin").waitFor();
    assert.match(cli("summary", await downloaded(page)), /,0\.72,0\.7,right,/);
  }));

test("a corrected name deals afresh every page that was only looked at", async () => {
  const task = exported(written("dealt.throng", homework.replace("[student]", "[student]\n[personal]\nseed = true")));
  const seedsFor = (...names: string[]) =>
    visit(task, async (page) => {
      for (const name of names) {
        await field(page, "Your name").fill(name);
        await button(page, "Begin").click();
        await button(page, "Set the scene").click();
        await button(page, "Page before").click();
      }
      await button(page, "Begin").waitFor();
      return readFileSync(await downloaded(page), "utf8").match(/^seed = \d+/gm);
    });
  const [right, mistyped, corrected] = [await seedsFor("Ann Lee"), await seedsFor("Ann Le"), await seedsFor("Ann Le", "Ann Lee")];
  assert.notDeepEqual(mistyped, right);
  assert.deepEqual(corrected, right);
});

test("a step that would take minutes is given up, and the work can still be downloaded", () => {
  const file = written("heavy.throng", `format = 2\nmodel = "rules"\nrules = "next position = position + mean(all, offset / (1 + distance))"\n[parameters]\ncount = 300000`);
  return visit(exported(file), async (page) => {
    await notice(page, "A step takes over 5 seconds");
    assert.match(readFileSync(await downloaded(page), "utf8"), /count = 300000/);
  });
});

test("an experiment's text stays text", () => {
  const trap = "</script><!--<script>alert(1)</script><img src=x onerror=alert(1)> $& {{core}}";
  const notes = `${trap}\n\n[go](javascript:alert(1)) [on](https://example.org/) ![a](https://example.org/a.png) $\\text{<b>}$`;
  const file = written("trap.throng", `format = 1\nmodel = "flock"\ntitle = '${trap}'\nlabel = '${trap.slice(0, 30)}'\nnotes = '''${notes}'''\n[[variants]]\nset = { leaders = 1 }\n`);
  return visit(exported(file), async (page) => {
    await atRest(page, 1);
    assert.equal(await page.locator("h1").textContent(), trap);
    assert.equal(await page.locator("#passages p").first().textContent(), trap);
    assert.equal(await page.locator("script").count(), 3);
    assert.equal(await page.locator("img, #passages b").count(), 0);
    assert.deepEqual(await page.locator("a").evaluateAll((all) => all.map((each) => each.getAttribute("href"))), ["https://example.org/"]);
  }, { link: "#step=1" });
});

test("it runs in a sandboxed frame with no network, and follows the light or dark setting", () => {
  const frame = `<iframe sandbox="allow-scripts" width="900" height="600" src="${basename(exported("birds"))}#step=40"></iframe>`;
  return visit(written("course.html", frame), async (page) => {
    const inner = page.frameLocator("iframe");
    assert.equal((await atRest(inner, 40)).hash, desktopRun("birds", "--steps", "40").state_hash);
    const red = () => inner.locator("#view").evaluate((view) => Number(/\d+/.exec(getComputedStyle(view).backgroundColor)![0]));
    assert.ok((await red()) > 200);
    await page.emulateMedia({ colorScheme: "dark" });
    for (let left = 500; (await red()) > 50; --left) {
      assert.ok(left > 0);
      await page.waitForTimeout(20);
    }
  }, { offline: true, colorScheme: "light" });
});
