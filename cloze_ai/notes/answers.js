(() => {
  const tr = window.clozeAITr;
  const one = (selector, root = document) => root.querySelector(selector);
  const all = (selector, root = document) => Array.from(root.querySelectorAll(selector));
  const make = (tag, className, more) => Object.assign(document.createElement(tag), { className }, more);
  const tidy = (text) => text.replace(/\s+/g, " ").trim().normalize();
  const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
  const READING_AIDS = /([\u0400-\u04ff])[\u0300\u0301]|(i)\u0307|[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670]/g;

  // From here to `remark`, this is suggest/answers/verdicts.py. One table of cases tests both.
  function keyOf(text) {
    const folded = text.normalize("NFKC").toLowerCase().replace(READING_AIDS, "$1$2")
      .replace(/[\u2018\u2019]/g, "'").replace(/\u0451/g, "\u0435")
      .replace(/[\u30a1-\u30f6]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));
    const words = folded.match(/[\p{L}\p{M}\p{N}']+/gu) || [];
    return words.join(UNSPACED.test(folded) ? "" : " ").replace(/^'+|'+$/g, "");
  }

  function sharedStart(letters, others) {
    let same = 0;
    while (same < letters.length && letters[same] === others[same]) same++;
    return same;
  }

  function isSlip(typed, wanted) {
    const same = sharedStart(typed, wanted), mine = typed.slice(same), its = wanted.slice(same);
    return mine === its.charAt(1) + its.charAt(0) + its.slice(2) || mine === its.slice(1) ||
      [its, its.slice(1)].includes(mine.slice(1)) ||
      typed === wanted.normalize("NFD").replace(/[\u0300-\u036f]/g, "").normalize();
  }

  function judge(table, typed) {
    const key = keyOf(typed);
    if (key === table.wanted) return { verdict: "right", note: "", isListed: true };
    for (const verdict of ["right", "form", "synonym", "wrong"]) {
      const notes = new Map(Object.entries(table[verdict] || {}));
      if (notes.has(key)) return { verdict, note: notes.get(key), isListed: true };
    }
    return { verdict: table.typos && isSlip(key, table.wanted) ? "typo" : "wrong", note: "" };
  }

  function remark({ verdict, note }, typed, wanted, form) {
    const parts = { typed, wanted, note, form };
    if (verdict === "right") return tr("Right.");
    if (verdict === "typo") return tr("Nearly: check the spelling.");
    if (verdict === "form" && note && form && note !== form) {
      return tr("Right word, but “{typed}” is {note}; this card wants {form}.", parts);
    }
    if (verdict === "form") return tr("Right word, but this card wants another form.");
    if (verdict === "synonym" && note) return tr("“{note}” may fit too; this card wants “{wanted}”.", parts);
    if (verdict === "synonym") return tr("That may fit too; this card wants “{wanted}”.", parts);
    return note ? tr("Another word: “{typed}” means “{note}”.", parts) : tr("This card wants “{wanted}”.", parts);
  }

  // The table of an answer that the learner has since edited is left alone.
  function storedTable(wanted) {
    for (const part of all("[data-answers]")) {
      try {
        const bytes = Uint8Array.from(atob(part.dataset.answers), (letter) => letter.charCodeAt(0));
        const table = JSON.parse(new TextDecoder().decode(bytes));
        if (table.wanted === wanted) return table;
      } catch (damaged) { /* as if there were none */ }
    }
    return { wanted };
  }

  // Each app shows what was typed above its arrow, whether or not its box was in the card.
  function typedIn(code) {
    const parts = all(".typeGood, .typeBad, #typearrow", code), arrow = parts.indexOf(one("#typearrow", code));
    const text = parts.slice(0, arrow < 0 ? parts.length : arrow).map((part) => part.textContent).join("");
    return tidy(text.replace(/\u00a0(?=\p{M})/gu, ""));
  }

  // The app compared letters, and with the first sentence's answer.
  function compare(code, typed, wanted, verdict) {
    const span = (className, letters) => make("span", className, { textContent: letters.join("") });
    const [given, right] = [typed, wanted].map((text) => text.match(/\P{M}\p{M}*/gu) || []);
    const small = (letters) => letters.map((letter) => letter.toLowerCase());
    const isAlike = verdict === "typo" || verdict === "form" || isSlip(keyOf(typed), keyOf(wanted));
    const start = isAlike ? sharedStart(small(given), small(right)) : 0;
    const end = isAlike ? sharedStart(given.slice(start).reverse(), right.slice(start).reverse()) : 0;
    const line = (letters, className) => [
      span("typeGood", letters.slice(0, start)),
      span(className, letters.slice(start, letters.length - end)),
      span("typeGood", letters.slice(letters.length - end)),
    ].filter((part) => part.textContent);
    code.textContent = "";
    if (!typed) return code.append(wanted);
    if (verdict === "right") return code.append(span("typeGood", given));
    code.append(...line(given, "typeBad"), make("br", ""));
    if (verdict === "synonym") code.firstChild.style.cssText = "background: #fe9; color: #000";
    code.append(make("span", "", { id: "typearrow", textContent: "\u2193" }), make("br", ""), ...line(right, "typeMissed"));
  }

  function sentenceWithBlanks(gap) {
    const line = (gap.closest(".sentence") || gap.parentNode).cloneNode(true);
    for (const unread of all("rt, rp, script, style", line)) unread.remove();
    for (const other of all(".cloze", line)) other.replaceWith("___");
    return tidy(line.textContent);
  }

  function start() {
    const api = window.clozeAIAnswers = { keyOf, judge, remark, asked: null };
    const code = one("code#typeans"), gaps = all(one(".sentence .cloze") ? ".sentence .cloze" : ".cloze");
    if (!code || !gaps.length) return;
    const words = gaps.map((gap) => tidy(gap.textContent)), typed = typedIn(code);
    const wanted = new Set(words).size > 1 ? words.join(" ") : words[0];
    if (!typed) return compare(code, typed, wanted);
    const table = storedTable(keyOf(wanted)), stored = judge(table, typed);
    const line = make("div", "verdict", { dir: "ltr" });
    line.style.cssText = "margin-top: 0.6em; font-size: 0.9em";
    line.setAttribute("role", "status");
    (code.closest(".typed") || code).after(line);
    const show = (verdict, text) => {
      compare(code, typed, wanted, verdict);
      line.dataset.verdict = verdict;
      line.textContent = text;
    };
    show(stored.verdict, remark(stored, typed, wanted, table.name));
    if (stored.verdict === "right" || stored.verdict === "form") return;

    // The add-on, where there is one, is told `asked` and calls back. Its library may know less.
    const label = one(".form [data-en]"), shown = one(".form") ? one(".form").textContent : "";
    const form = label && label.dataset.as === shown ? label.dataset.en : shown;
    api.asked = { typed, words, form, sentence: sentenceWithBlanks(gaps[0]) };
    api.hear = (verdict, text, offer) => {
      const isOverruled = stored.verdict === "synonym" ? verdict === "wrong" : !stored.note;
      if (isOverruled && !(stored.isListed && verdict === "typo")) show(verdict, text);
      if (!offer) return;
      const link = make("a", "contrast", { href: "#", textContent: offer });
      link.style.cssText = "display: block; margin-top: 0.4em; color: var(--accent)";
      link.onclick = (event) => {
        event.preventDefault();
        pycmd("cloze-ai:contrast");
      };
      line.append(link);
    };
  }

  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
  else start();
})();
