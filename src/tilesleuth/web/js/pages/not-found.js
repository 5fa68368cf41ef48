import { t } from "../i18n.js";
import { useTitle } from "../parts/header.js";
import { onlyMessage } from "../parts/notice.js";

export function NotFound() {
  useTitle(t("error.no_route"));
  return onlyMessage(t("error.no_route"));
}
