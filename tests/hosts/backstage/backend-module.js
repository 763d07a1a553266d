import { pathToFileURL } from "node:url";

import { coreServices, createBackendModule } from "@backstage/backend-plugin-api";
import { scaffolderActionsExtensionPoint } from "@backstage/plugin-scaffolder-node";
import { createStackformAction } from "stackform/backstage/action";

// For backend.add(). app-config.yaml names the file: stackform: {policy: /etc/backstage/policy.yaml}
export default createBackendModule({
  pluginId: "scaffolder",
  moduleId: "stackform",
  register({ registerInit }) {
    registerInit({
      deps: { scaffolder: scaffolderActionsExtensionPoint, config: coreServices.rootConfig },
      async init({ scaffolder, config }) {
        const policy = pathToFileURL(config.getString("stackform.policy"));
        scaffolder.addActions(createStackformAction({ policy }));
      },
    });
  },
});
