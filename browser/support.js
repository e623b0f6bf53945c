// In the oldest JavaScript, so that any browser can say that it is too old.
function giveUp() {
  if (!document.getElementById("starting")) return;
  document.getElementById("waiting").style.display = "none";
  document.getElementById("unsupported").removeAttribute("hidden");
}
window.onerror = giveUp;
window.onload = function () {
  if (!window.isStarting) giveUp(); // as when a download was cut short
};
if (!(window.WebAssembly && window.DecompressionStream && window.Worker)) giveUp();
