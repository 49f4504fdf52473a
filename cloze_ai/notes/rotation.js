(() => {
  const tr = window.clozeAITr;
  const one = (selector, root = document) => root.querySelector(selector);
  const all = (selector, root = document) => Array.from(root.querySelectorAll(selector));
  const make = (tag, className, more) => Object.assign(document.createElement(tag), { className }, more);
  const inert = (innerHTML) => make("template", "", { innerHTML }).content;
  const tidy = (text) => text.replace(/\s+/g, " ").trim().normalize();
  const letters = (text) => text.match(/\P{M}\p{M}*/gu) || [];
  const filling = (gap) => tidy((gap.dataset.cloze ? inert(gap.dataset.cloze) : gap).textContent);
  const gaps = (sentence) => all(".cloze", sentence.text);
  const HOUR = 36e5;
  const PLAY = '<svg viewBox="0 0 64 64" width="32" height="32"><circle cx="32" cy="32" r="29" fill="#fff" ' +
    'stroke="#444"/><path d="M19 12v40l37-20z" fill="#444"/></svg>';

  // AnkiDroid's tap gestures spare only links, so all that can be tapped stands in one.
  function onTap(element, act) {
    const link = make("a", "tappable", { href: "#", tabIndex: -1 });
    link.style.cssText = "color: inherit; text-decoration: none; outline: none";
    link.onclick = (event) => {
      event.preventDefault();
      document.activeElement.blur();
      act();
    };
    element.replaceWith(link);
    link.append(element);
  }

  // An item of the list in Extra. Its first line is the sentence, and a line with a label is a part
  // of the card. Any other line is the learner's note, which only the back shows, like its reading aids.
  const BREAK = /<\/?(?:br|div|p|ul|ol|li|hr|h\d|blockquote|pre|table|tr)\b[^>]*>/;
  const LABEL = /^(?:<[^>]*>|\s|&nbsp;)*(form|hint|translation|source):(?:\s|&nbsp;)*/i;
  const CLOZE = /[{][{]c\d+::(.*?)(?:::(.*?))?[}][}]/g;
  function read(item) {
    const aids = all(".reading-aid", item), frame = one(".frame", item), sound = one(".sentence-sound", item);
    for (const media of [frame, sound].filter(Boolean)) media.remove();
    for (const aid of aids) aid.replaceWith(make("br", ""));
    let html = item.innerHTML;
    for (let next = item.nextElementSibling; next && next.nodeName !== "LI"; next = next.nextElementSibling) {
      html += "<br>" + next.innerHTML;  // the editor puts an indented list beside its item
    }
    const lines = html.replace(/[[]sound:.*?]/g, "").split(BREAK)
      .filter((line) => tidy(inert(line).textContent) || line.includes("<img"));
    const parts = { notes: [], aids, frame, sound, isEasiest: item.matches(".easiest") };
    for (const line of lines.slice(1)) {
      const label = LABEL.exec(line), name = label && label[1].toLowerCase();
      if (label && !(name in parts)) parts[name] = line.slice(label[0].length).trim();
      else parts.notes.push(line);
    }
    const text = inert((lines[0] || "").trim().replace(CLOZE, (_, word, hint) => {
      parts.hint = parts.hint || hint;
      return '<span class="cloze">' + word + "</span>";
    }));
    const bolds = one(".cloze", text) ? [] : all("b, strong", text);
    for (const bold of bolds.filter((bold) => tidy(bold.textContent))) {
      const gap = make("span", "cloze", { textContent: bold.textContent.trim() });
      const [, before, after] = /^(\s*).*?(\s*)$/s.exec(bold.textContent);
      bold.replaceWith(before, gap, after);
    }
    return { ...parts, text, key: tidy(text.textContent) };
  }

  // Session storage keeps two windows apart; local storage can outlast one.
  function stores(key) {
    const each = (use) => ["sessionStorage", "localStorage"].map((name) => {
      try { return use(window[name]); } catch (missing) { return null; }
    }).find(Boolean);
    return {
      load: () => each((store) => JSON.parse(store.getItem(key))),
      save: (state) => each((store) => store.setItem(key, JSON.stringify(state)) || true),
    };
  }

  // For an app that forgets all between reviews. A plain count of days would repeat a sentence
  // at every interval that the count of sentences divides.
  function lotOfTheDay(id) {
    const now = new Date(), day = Math.floor((now / 6e4 - now.getTimezoneOffset()) / 1440);
    let lot = day ^ parseInt(id, 16);
    for (let round = 0; round < 3; round++) lot = Math.imul(lot ^ (lot >>> 16), 0x45d9f3b);
    return (lot ^ (lot >>> 16)) >>> 0;
  }

  // Whether the app keeps its storage for a day, so that a card with no record there is new to it.
  function remembers(now) {
    const store = stores("cloze-ai:since"), since = store.load() || now;
    store.save(since);
    return now - since > 12 * HOUR;
  }

  // The front moves on once its back was seen. The back never chooses what the front can tell it.
  function choose(sentences, id, { side, speech, turn }) {
    const store = stores("cloze-ai:" + id), last = store.load();
    const isSpoken = speech === "other" || (speech === "sentence" && !turn);
    const usable = sentences.map((sentence, place) => place)
      .filter((place) => !place || (gaps(sentences[place]).some(filling) && !isSpoken));
    const now = Number(new Date()), away = last && last.at ? now - last.at : 0;
    const easiest = Math.max(0, usable.findIndex((place) => sentences[place].isEasiest));
    const steps = turn ? Number(turn) : remembers(now) ? 0 : lotOfTheDay(id);
    let place = usable[(easiest + steps) % usable.length];
    if (last && (!turn || turn === last.turn)) {
      let same = sentences.findIndex((sentence) => sentence.key === last.key);
      if (same < 0) same = last.count === sentences.length ? last.place : 0;
      const stays = side === "back" || (usable.includes(same) && (turn || !last.answered));
      // A script never sees the grade. But a card that was away for days and is back at once has lapsed.
      const hasLapsed = last.wasAway && away < 6 * HOUR;
      if (stays) place = same;
      else place = hasLapsed ? usable[easiest] : usable.find((other) => other > same) || 0;
    }
    const wasAway = away > 12 * HOUR || Boolean(last && last.wasAway && !last.answered);
    const state = { place, turn, key: sentences[place].key, count: sentences.length, at: now, wasAway };
    if (side === "back") state.answered = true;
    return store.save(state) ? place : 0;
  }

  function show(sentence, isBack, end) {
    const text = sentence.text.cloneNode(true), hint = inert(sentence.hint || "").textContent;
    if (!isBack) all(".cloze", text).forEach((gap, place) => {
      gap.dataset.cloze = gap.innerHTML;
      gap.textContent = "[" + ((!place && hint) || "...") + "]";
    });
    const line = one(".sentence");
    line.textContent = "";
    line.append(text);
    if (!one(".definition")) line.after(make("div", "definition", { dir: "auto" }));
    const definition = one(".definition"), old = one(".form", definition);
    if (old && old.previousSibling && old.previousSibling.nodeName === "BR") old.previousSibling.remove();
    if (old) old.remove();
    if (sentence.form && definition.innerHTML) definition.append(make("br", ""));
    if (sentence.form) definition.append(make("small", "form", { innerHTML: sentence.form }));
    for (const frame of all(".picture .frame")) frame.remove();
    if (sentence.frame && !one(".picture")) definition.after(make("div", "picture"));
    if (sentence.frame) one(".picture").append(sentence.frame);
    for (const [name, next] of [["source", end], ["translation", one(".personal, .source")]]) {
      if (isBack && !one("." + name)) (next || one(".source")).before(make("div", name, { dir: "auto" }));
      for (const part of all("." + name)) {
        Object.assign(part, { innerHTML: sentence[name] || "", hidden: !sentence[name] });
      }
    }
    for (const aid of all(".reading-aid")) aid.remove();
    if (isBack && sentence.aids.length) {
      if (!one(".extra")) one(".translation").before(make("div", "extra", { dir: "auto" }));
      const extra = one(".extra"), next = one(":scope > .back-only", extra);
      for (const aid of sentence.aids) extra.insertBefore(Object.assign(aid, { lang: line.lang }), next);
    }
    if (isBack && sentence.notes.length) {
      one(".source").before(make("div", "personal", { dir: "auto", innerHTML: sentence.notes.join("<br>") }));
    }
  }

  // Anki itself plays the word's recording, so this one waits for it.
  function offerSound(sound, playsNow) {
    const word = one(".word") || one(".sentence"), wait = 1500 * all(".replay-button").length;
    const player = make("audio", "", { src: sound.getAttribute("src") });
    const button = make("span", "replay-button", { title: tr("Play the sentence"), innerHTML: PLAY });
    const play = () => {
      player.currentTime = 0;
      if (player.isConnected) player.play().catch(() => {});  // refused where autoplay is off
    };
    word.append(player, button);
    onTap(button, play);
    if (playsNow) setTimeout(play, wait);
  }

  // One more letter each time, but never the last.
  function offerHints(button) {
    const open = all(".sentence .cloze[data-cloze]");
    const next = (gap) => {
      const word = letters(filling(gap)), shown = gap.textContent.slice(1, -1).replace(/\u2026$/, "");
      const count = filling(gap).startsWith(shown) ? letters(shown).length + 1 : 1;
      return count < word.length && "[" + word.slice(0, count).join("") + "\u2026]";
    };
    const help = (gap) => {
      if (gap && next(gap)) gap.textContent = next(gap);
      if (button) button.disabled = !open.some(next);
    };
    for (const gap of open) onTap(gap, () => help(gap));
    if (button) onTap(button, () => {
      help(open.find(next));
      if (one("input#typeans")) one("input#typeans").focus();
    });
    help();
    document.removeEventListener("keydown", window.clozeAIHint);
    document.addEventListener("keydown", window.clozeAIHint = (event) => {
      const isPlain = !(event.ctrlKey || event.altKey || event.metaKey || event.target.form !== undefined);
      const isH = event.key === "h" || (event.code === "KeyH" && event.key > "z");
      if (isPlain && isH) help(open.find(next));
    });
  }

  function start() {
    const end = one("#rotation"), line = one(".sentence"), isBack = end.dataset.side === "back";
    const extra = inert(end.textContent), items = all(".more-sentences > li", extra);
    if (!line) return;
    if (!items.length) return isBack || offerHints();
    const sounds = all("audio.sentence-sound");
    const first = { text: inert(line.innerHTML), key: null, sound: sounds.find((sound) => !sound.closest("li")) };
    for (const sound of sounds) sound.remove();
    const sentences = [first, ...items.map(read)];
    const id = one(".more-sentences", extra).dataset.id || sentences[1].key;
    const place = choose(sentences, id, end.dataset), shown = sentences[place];
    if (place) show(shown, isBack, end);
    if (end.dataset.turn && window.pycmd) pycmd("cloze-ai:shown:" + place);
    if (!isBack) {
      const button = make("button", "more-letters", { textContent: tr("Hint"), title: tr("One more letter (H)") });
      end.before(button);
      return offerHints(button);
    }
    if (shown.sound) offerSound(shown.sound, !end.dataset.turn);
    const list = make("details", "other-sentences", { innerHTML: "<summary><span></span></summary>" });
    one("span", list).textContent = tr("Other sentences");
    onTap(one("span", list), () => list.open = !list.open);
    for (const other of sentences.filter((sentence) => sentence !== shown && sentence.key !== "")) {
      list.appendChild(make("p", "", { lang: line.lang, dir: line.dir || "auto" })).append(other.text);
    }
    end.before(list);
  }

  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
  else start();
})();
