"use strict";

const { names, operations } = JSON.parse(document.getElementById("data").textContent);
// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const HEIGHT = 300;

function size(bytes) {
  if (bytes >= 2 ** 20) return `${+(bytes / 2 ** 20).toFixed(2)}M`;
  return bytes >= 2 ** 10 ? `${+(bytes / 2 ** 10).toFixed(2)}K` : `${bytes}`;
}

function draw(title, unit, bytes, lines, logarithmic) {
  const box = document.getElementById("charts").appendChild(document.createElement("div"));
  const orDash = (format) => (_, value) => (value === null ? "-" : format(value));
  const series = names.map((label, i) => ({
    label,
    stroke: COLOURS[i % COLOURS.length],
    width: 2,
    dash: i === 0 ? [6, 4] : [],
    value: orDash((value) => `${+value.toPrecision(3)} ${unit}`),
  }));
  const options = {
    title,
    width: box.clientWidth,
    height: HEIGHT,
    scales: {
      x: { time: false, distr: 3, log: 2 },
      y: logarithmic ? { distr: 3 } : { range: (_, least, most) => [0, most * 1.05] },
    },
    axes: [
      {
        label: "bytes per rank",
        filter: (_, ticks) => ticks.map((tick) => (Math.log2(tick) % 2 === 0 ? tick : null)),
        values: (_, ticks) => ticks.map((tick) => (tick === null ? "" : size(tick))),
      },
      { label: unit, size: 60 },
    ],
    series: [{ label: "bytes", value: orDash(size) }, ...series],
  };
  const chart = new uPlot(options, [bytes, ...lines], box);
  new ResizeObserver(() => chart.setSize({ width: box.clientWidth, height: HEIGHT })).observe(box);
}

// A barrier and a whole program have no sizes to plot.
for (const { name, bytes, seconds } of operations.filter((operation) => operation.bytes[0] > 0)) {
  const micros = seconds.map((line) => line.map((time) => time * 1e6));
  const rates = seconds.map((line) => line.map((time, i) => bytes[i] / time / 1e6));
  draw(`${name}: median latency`, "µs", bytes, micros, true);
  draw(`${name}: bandwidth per rank`, "MB/s", bytes, rates, false);
}
