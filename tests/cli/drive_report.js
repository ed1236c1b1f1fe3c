// Appended to a report by golden_test.cpp. It uses the page as a reader would, and replaces it with what it saw.
addEventListener("load", () => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const press = (label) => all("button").find((button) => button.textContent === label).click();
  const figure = document.querySelector("figure");
  const [stage, actual] = all(".stage, .actual", figure);
  const outputs = () => all("output", figure).map((output) => output.value);
  const point = (across, down, buttons) => {
    const box = actual.getBoundingClientRect();
    const [clientX, clientY] = [box.left + across * box.width, box.top + down * box.height];
    actual.dispatchEvent(new PointerEvent("pointermove", { bubbles: true, clientX, clientY, buttons }));
  };
  const seen = [];

  seen.push(`names: ${all("h3, .gallery b").map((name) => name.textContent).join(", ")}`);
  seen.push(`pictures: ${all("img").filter((image) => image.naturalWidth === 32).length} of ${all("img").length}`);
  for (const label of ["Side by side", "Slider", "Blink", "Difference"]) {
    press(label);
    const shown = all(".pane", figure).filter((pane) => pane.checkVisibility());
    const places = new Set(shown.map((pane) => pane.offsetLeft)).size;
    seen.push(`${document.querySelector("main").dataset.mode}: ${shown.map((pane) => pane.classList[1]).join(" ")} in ${places} places`);
  }

  dispatchEvent(new KeyboardEvent("keydown", { key: "1" }));
  point(10.5 / 32, 7.5 / 16, 0);
  const zoom = all("canvas", figure)[1];
  const drawn = zoom.getContext("2d").getImageData(zoom.width / 2, zoom.height / 2, 1, 1).data;
  seen.push(`zoom: ${outputs().join(" | ")} | drawn ${drawn}`);
  stage.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
  seen.push(`left: ${outputs().slice(2).join(" ")}`);

  press("Slider");
  point(0.25, 0.5, 1);
  seen.push(`slider: ${getComputedStyle(actual).clipPath}`);

  press("Blink");
  const phases = [250, 750].map((time) => {
    actual.getAnimations()[0].currentTime = time;
    return getComputedStyle(actual).visibility;
  });
  seen.push(`blink: ${phases.join(" ")}`);

  const record = document.createElement("pre");
  record.textContent = seen.join("\n") + "\n";
  document.documentElement.replaceChildren(record);
});
