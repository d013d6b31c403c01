// Pans and zooms a map. A click sends its place, as shares of the picture's width, to data-form.

function makeViewer(viewer) {
  const picture = viewer.querySelector("img");
  const remembered = `view:${location.pathname}`;
  let { x, y, scale } = JSON.parse(sessionStorage.getItem(remembered)) ?? { x: 0, y: 0, scale: 1 };
  let drag = null;

  function show() {
    const clamp = (value, room) => Math.min(0, Math.max(value, room));
    x = clamp(x, viewer.clientWidth - picture.clientWidth * scale);
    y = clamp(y, viewer.clientHeight - picture.clientHeight * scale);
    picture.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    sessionStorage.setItem(remembered, JSON.stringify({ x, y, scale }));
  }

  const middle = () => [viewer.clientWidth / 2, viewer.clientHeight / 2];

  function pointer(event) {
    const box = viewer.getBoundingClientRect();
    return [event.clientX - box.left - viewer.clientLeft, event.clientY - box.top - viewer.clientTop];
  }

  function zoom(factor, [left, top] = middle()) {
    const next = Math.min(Math.max(scale * factor, 1), 16);
    x = left - ((left - x) * next) / scale;
    y = top - ((top - y) * next) / scale;
    scale = next;
    show();
  }

  function pan(across, down) {
    x += across;
    y += down;
    show();
  }

  function pick([left, top]) {
    const form = document.getElementById(viewer.dataset.form);
    if (!form) return;
    const width = picture.clientWidth * scale;
    form.elements.x.value = (left - x) / width;
    form.elements.y.value = (top - y) / width;
    form.requestSubmit();
    form.elements.x.value = form.elements.y.value = "";
  }

  viewer.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(event.deltaY < 0 ? 1.25 : 0.8, pointer(event));
  }, { passive: false });
  viewer.addEventListener("click", ({ target }) => target.dataset.zoom && zoom(Number(target.dataset.zoom)));
  viewer.addEventListener("pointerdown", (event) => {
    if (event.target.dataset.zoom) return;
    drag = { at: pointer(event), moved: 0 };
    viewer.setPointerCapture(event.pointerId);
  });
  viewer.addEventListener("pointermove", (event) => {
    if (!drag) return;
    const at = pointer(event);
    const step = [at[0] - drag.at[0], at[1] - drag.at[1]];
    drag = { at, moved: drag.moved + Math.hypot(...step) };
    pan(...step);
  });
  viewer.addEventListener("pointerup", (event) => {
    if (drag && drag.moved < 5) pick(pointer(event));
    drag = null;
  });
  viewer.addEventListener("keydown", (event) => {
    const deed = {
      ArrowLeft: () => pan(50, 0), ArrowRight: () => pan(-50, 0), ArrowUp: () => pan(0, 50), ArrowDown: () => pan(0, -50),
      "+": () => zoom(1.6), "=": () => zoom(1.6), "-": () => zoom(0.625), Enter: () => pick(middle()),
    }[event.key];
    if (!deed || event.target !== viewer) return;
    event.preventDefault();
    deed();
  });

  function start() {
    viewer.style.aspectRatio = Math.max(picture.naturalWidth / picture.naturalHeight, 0.8);
    show();
  }
  if (picture.complete) start();
  else picture.addEventListener("load", start);
}

document.querySelectorAll(".viewer").forEach(makeViewer);
