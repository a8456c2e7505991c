import { make, onChange, part, setText, setValue } from "./dom.ts";
import { ask } from "./messages.ts";
import { fromMarkdown, withFormulas } from "./prose.ts";
import type { Homework, Lesson, Send } from "./protocol.ts";

/** The notes, or a lesson's open page, and a student's name and answers. */
export class LessonPanel {
  private readonly panel = part("section", "lesson");
  private readonly name = part("input", "student");
  private readonly answers = part("textarea", "answers");
  private readonly number = part("input", "answer-number");
  private readonly words = part("textarea", "answer-words");
  private page = 0;

  private readonly scrollToTop = onChange<number>(() => {
    for (const holder of [this.panel, this.panel.parentElement]) holder?.scrollTo(0, 0);
  });

  private readonly showText = onChange(({ title, passages, pictures }: Pick<Lesson, "title" | "passages" | "pictures">) => {
    part("h2", "page-title").replaceChildren(...withFormulas(title));
    const parts = passages.map(({ heading, prose }) =>
      make("div", {}, ...(heading ? [make("h3", { className: "stage" }, heading)] : []), fromMarkdown(prose, pictures)),
    );
    part("div", "passages").replaceChildren(...parts);
  });

  constructor(private readonly send: Send) {
    const { name, answers, number, words } = this;
    name.oninput = answers.oninput = (): void => send({ do: "student", name: name.value, answers: answers.value });
    name.onchange = (): void => send({ do: "deal" });
    for (const field of [number, words]) field.oninput = (): void => send({ do: "answer", page: this.page, text: field.value });
    part("button", "go-on").onclick = (): void => send({ do: "go_on" });
    part("button", "set-scene").onclick = (): void => send({ do: "set_scene" });
  }

  show(lesson: Lesson): void {
    const { title, passages, pictures, page, pages, homework } = lesson;
    this.page = page;
    this.panel.hidden = pages === 0 && !homework && !lesson.hidesAnswers && passages.every(({ prose }) => !prose.text.trim());
    this.showText({ title, passages, pictures });
    part("h2", "page-title").hidden = page === 0;
    this.showPaging(lesson);
    this.scrollToTop(page);
    this.showReveal(lesson);
    part("div", "homework").hidden = !homework;
    if (homework) this.showHomework(homework, page);
  }

  private showPaging({ page, pages, move, isShowing, homework }: Lesson): void {
    part("nav", "paging").hidden = pages === 0;
    setText(part("span", "page-number"), page === 0 ? `${pages} page${pages === 1 ? "" : "s"}` : `${page} of ${pages}`);
    for (const [id, to] of [["previous", page - 1], ["next", page + 1]] as const) {
      const button = part("button", id);
      const isPossible = to >= 0 && to <= pages;
      // One that was really disabled would drop the keyboard's place.
      button.ariaDisabled = String(!isPossible);
      button.onclick = isPossible ? (): void => this.send({ do: "turn", page: to }) : null;
    }
    const goOn = part("button", "go-on");
    setText(goOn, move || "The end");
    goOn.ariaDisabled = String(!move);
    part("button", "set-scene").hidden = !isShowing || (page === 0 && !homework);
  }

  private showReveal({ hidesAnswers, revealed, revealIsRecorded }: Lesson): void {
    const button = part("button", "reveal");
    const toggle = (): void => this.send({ do: "reveal", revealed: !revealed });
    button.hidden = !hidesAnswers;
    setText(button, revealed ? "Hide the answers" : "Reveal the answers");
    button.onclick = revealIsRecorded
      ? (): void => ask("Your file will record that you have seen the answers.", "Reveal", toggle)
      : toggle;
  }

  private showHomework({ name, answers, isPersonal, deal, mark, comment, answer }: Homework, page: number): void {
    const { number, words } = this;
    const holderOf = (field: HTMLElement): HTMLElement => field.closest("label") ?? field;
    setValue(this.name, name);
    setValue(this.answers, answers);
    holderOf(this.name).hidden = page > 0 && name !== "" && document.activeElement !== this.name;
    holderOf(this.answers).hidden = page > 0;
    holderOf(number).hidden = !answer?.isNumber;
    holderOf(words).hidden = answer?.isNumber ?? true;
    setText(part("small", "deal"), isPersonal && !name.trim() ? "Type your name first: your run's values come from it." : deal);
    setText(part("p", "feedback"), [mark && `Mark: ${mark}`, comment].filter(Boolean).join("\n"));
    setText(part("span", "answer-unit"), answer?.unit ? ` (${answer.unit})` : "");
    setText(part("small", "unclear"), answer?.isUnclear ? "That cannot be read as one number. Write it as 0.8 or 1470." : "");
    if (answer) setValue(answer.isNumber ? number : words, answer.text);
  }
}
