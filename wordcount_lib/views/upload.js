// The browser's side of upload.py.
export default {
  render({ model, el }) {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    const button = Object.assign(document.createElement("button"), {
      className: "jupyter-widgets jupyter-button widget-button",
      textContent: model.get("label"),
      onclick: () => input.click(),
    });
    button.style.width = "auto";
    el.append(button);
    input.onchange = async () => {
      const files = [...input.files];
      input.value = ""; // so that the same file can be chosen again
      const total = files.reduce((sum, file) => sum + file.size, 0);
      if (total > model.get("limit")) return model.send({ refused: total });
      button.disabled = true;
      try {
        for (const [number, file] of files.entries()) {
          for (let at = 0; at === 0 || at < file.size; at += model.get("piece")) {
            const piece = await file.slice(at, at + model.get("piece")).arrayBuffer();
            model.send({ number, name: file.name, at }, undefined, [piece]);
          }
        }
        if (files.length) model.send({ done: true });
      } catch (error) {
        model.send({ failed: error.message });
      } finally {
        button.disabled = false;
      }
    };
  },
};
