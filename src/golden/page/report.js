"use strict";

const main = document.querySelector("main");
const clamp = (value, most) => Math.max(0, Math.min(value, most));

const modeButtons = [...document.querySelectorAll(".modes button")];
function setMode(chosen) {
  // The figures change height, so the one being looked at is held in place.
  const anchor = [...document.querySelectorAll("figure")].find((f) => f.getBoundingClientRect().bottom > innerHeight / 3);
  const top = anchor?.getBoundingClientRect().top;
  main.dataset.mode = chosen.value;
  for (const button of modeButtons) button.setAttribute("aria-pressed", button === chosen);
  if (anchor) scrollBy(0, anchor.getBoundingClientRect().top - top);
}
for (const button of modeButtons) button.addEventListener("click", () => setMode(button));
addEventListener("keydown", (event) => {
  const button = modeButtons[event.key - 1];
  if (button && !event.ctrlKey && !event.metaKey && !event.altKey) setMode(button);
});

document.querySelector(".accept button")?.addEventListener("click", async ({ target }) => {
  const command = document.querySelector(".accept code");
  getSelection().selectAllChildren(command);
  try {
    await navigator.clipboard.writeText(command.textContent);
    target.textContent = "Copied";
  } catch {
    target.textContent = "Selected";
  }
});

const sampler = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
function pixelOf(image, x, y) {
  if (x >= image.naturalWidth || y >= image.naturalHeight) return null;
  sampler.clearRect(0, 0, 1, 1);
  sampler.drawImage(image, x, y, 1, 1, 0, 0, 1, 1);
  return [...sampler.getImageData(0, 0, 1, 1).data];
}

function magnify(image, x, y, canvas) {
  const cell = 12;
  const [across, down] = [(canvas.width / cell - 1) / 2, (canvas.height / cell - 1) / 2];
  const pen = canvas.getContext("2d");
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(image, x - across, y - down, 2 * across + 1, 2 * down + 1, 0, 0, canvas.width, canvas.height);
  pen.fillStyle = "#8884";
  for (let at = cell; at < canvas.width; at += cell) pen.fillRect(at, 0, 1, canvas.height);
  for (let at = cell; at < canvas.height; at += cell) pen.fillRect(0, at, canvas.width, 1);
  for (const [colour, out] of [["#000", 1], ["#fff", 0]]) {
    pen.strokeStyle = colour;
    pen.strokeRect(across * cell + 0.5 - out, down * cell + 0.5 - out, cell + 2 * out, cell + 2 * out);
  }
}

// A canvas stores colour multiplied by alpha, so it cannot give a translucent pixel's channels exactly.
const inWords = (pixel) => (!pixel ? "outside" : pixel[3] === 255 ? pixel.slice(0, 3).join(" ") : `≈ ${pixel.join(" ")}`);

function changeInWords(expected, actual) {
  if (!expected || !actual) return "in one only";
  const steps = actual.map((level, i) => level - expected[i]);
  if (steps.every((step) => step === 0)) return "same";
  return steps.slice(0, steps[3] === 0 ? 3 : 4).map((step) => (step > 0 ? `+${step}` : step)).join(" ");
}

function wireUp(figure) {
  const stage = figure.querySelector(".stage");
  const wipe = figure.querySelector(".wipe");
  const images = [...figure.querySelectorAll("img")];
  const canvases = figure.querySelectorAll("canvas");
  const [expected, actual, place, change] = figure.querySelectorAll("output");
  const [width, height] = ["--width", "--height"].map((side) => Number(figure.style.getPropertyValue(side)));
  let [x, y] = [Number(figure.dataset.x), Number(figure.dataset.y)];
  let pinned = false;

  function inspect(newX, newY) {
    [x, y] = [clamp(newX, width - 1), clamp(newY, height - 1)];
    stage.style.setProperty("--x", `${((x + 0.5) / width) * 100}%`);
    stage.style.setProperty("--y", `${((y + 0.5) / height) * 100}%`);
    images.forEach((image, i) => magnify(image, x, y, canvases[i]));
    const [before, after] = [pixelOf(images[0], x, y), pixelOf(images[1], x, y)];
    expected.value = inWords(before);
    actual.value = inWords(after);
    place.value = `(${x}, ${y})${pinned ? " pinned" : ""}`;
    change.value = changeInWords(before, after);
  }

  const split = () => stage.style.setProperty("--split", `${wipe.value}%`);
  wipe.addEventListener("input", split);

  function follow(event) {
    const box = event.target.closest(".pane")?.getBoundingClientRect();
    if (!box) return;
    const [across, down] = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    if (main.dataset.mode === "slider" && event.buttons === 1) {
      wipe.value = across * 100;
      split();
    }
    if (!pinned || event.type === "pointerdown") inspect(Math.floor(across * width), Math.floor(down * height));
  }
  stage.addEventListener("pointermove", follow);
  stage.addEventListener("pointerdown", (event) => {
    pinned = !pinned && main.dataset.mode !== "slider";
    follow(event);
  });
  stage.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!step) return;
    event.preventDefault();
    const length = event.shiftKey ? 10 : 1;
    inspect(x + step[0] * length, y + step[1] * length);
  });

  // Sharp pixels when enlarged, but smooth when reduced, where dropping pixels would hide a difference.
  for (const pane of figure.querySelectorAll(".pane")) {
    new ResizeObserver(() => pane.classList.toggle("enlarged", pane.clientWidth > width)).observe(pane);
  }
  // Pictures are decoded only as they come into view.
  new IntersectionObserver((entries, observer) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    inspect(x, y);
  }, { rootMargin: "100%" }).observe(figure);
}
addEventListener("load", () => document.querySelectorAll(".pair").forEach(wireUp));
