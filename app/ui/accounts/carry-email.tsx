import { InlineScript } from "../inline-script";

function carryEmail() {
  const box = document.querySelector<HTMLInputElement>("input[name=email]");
  if (!box) return;
  box.value ||= sessionStorage.getItem("email") ?? "";
  sessionStorage.removeItem("email");
  document
    .querySelector("a[href='/forgot-password']")
    ?.addEventListener("click", () => sessionStorage.setItem("email", box.value));
}

/** Takes the typed address from Login to Reset Password, and keeps it out of the URL and so of the history. */
export const CarryEmail = () => <InlineScript run={carryEmail} />;
