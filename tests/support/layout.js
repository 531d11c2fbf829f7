/** What is wrong with the play screen as it stands, with where its board is and which instructions can be read. */
() => {
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility({ visibilityProperty: true }));
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => (element.ariaLabel ?? element.textContent).trim().slice(0, 50);
  const holds = (outer, inner) =>
    inner.left > outer.left - 1 && inner.right < outer.right + 1 && inner.top > outer.top - 1 && inner.bottom < outer.bottom + 1;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  const [screen, panel, reading, frame] = [".play-screen", ".panel", ".reading", ".board-frame"].map((one) => document.querySelector(one));
  if (!screen) return null;
  const isForm = screen.classList.contains("filling-in");

  if (frame && !isForm && box(frame).width * box(frame).height < (innerWidth * innerHeight) / 2 - 1) faults.push("the board is small");
  for (const control of all(".bar button, .thumbs button, .answers button")) {
    const room = control.closest(".answers") ? box(panel) : box(screen);
    if (!holds(room, box(control))) faults.push(`out of view: ${name(control)}`);
    if (control.scrollHeight > control.clientHeight + 1 || control.scrollWidth > control.clientWidth + 1)
      faults.push(`overflows: ${name(control)}`);
  }
  if (reading.scrollHeight - reading.scrollTop > reading.clientHeight + 4 && !reading.classList.contains("has-more"))
    faults.push("text is cut off with no cue");
  if (!panel.innerText.trim()) faults.push("the panel is blank");
  for (const text of all("body *").filter((one) => [...one.childNodes].some((node) => node.data?.trim()))) {
    const matrix = text.getScreenCTM?.();
    const size = Number.parseFloat(getComputedStyle(text).fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : 1);
    if (size < 10.9) faults.push(`${size.toFixed(1)} px: ${name(text)}`);
  }
  const bodies = all(".board .token:not(.template) .body").map(box).filter((body) => holds(box(frame), body));
  for (const cover of all(".board .label rect, .play-screen button"))
    if (bodies.some((body) => overlap(body, box(cover)))) faults.push(`covers a figure: ${name(cover.parentElement)}`);
  const inner = bodies.map(({ x, y, width, height }) => new DOMRect(x + width / 4, y + height / 4, width / 2, height / 2));
  if (inner.some((one, index) => inner.slice(0, index).some((other) => overlap(one, other)))) faults.push("figures overlap");
  const names = all(".board :is(.name, .place-label, .zone-name, .zone-place, .tile-name)").map((one) => [one, box(one)]);
  const core = ({ x, y, width, height }) => new DOMRect(x, y + height / 4, width, height / 2);
  for (const [one, room] of names.filter(([one]) => !one.matches(".name, .zone-name")))
    if (names.some(([other, its]) => other !== one && overlap(core(room), core(its)))) faults.push(`names overlap: ${name(one)}`);

  const todo = [...document.querySelectorAll(".panel .todo, .panel .behaviour ol > li")];
  const isRead = (line) => line.checkVisibility() && box(line).bottom < box(reading).bottom + 1;
  return {
    faults,
    board: isForm || !frame ? null : JSON.stringify(box(frame)),
    todo: todo.map((line) => line.textContent),
    read: todo.filter(isRead).map((line) => line.textContent),
    words: all(".bar, .panel, .thumbs, dialog").map((part) => part.innerText).join("\n"),
  };
}
