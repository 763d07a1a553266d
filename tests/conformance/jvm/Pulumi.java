package conformance;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.gson.Gson;
import com.google.gson.reflect.TypeToken;
import com.pulumi.Context;
import com.pulumi.deployment.internal.InlineDeploymentSettings;
import com.pulumi.internal.PulumiInternal;
import com.pulumi.resources.StackOptions;
import java.io.InputStreamReader;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Runs compiled programs one after another, as Pulumi's Automation API runs inline programs, so that
 * the SDK loads once. They import this class for com.pulumi.Pulumi, whose run ends the process.
 * Reads [{mainClass, env}]; prints each one's failure, or null.
 */
public final class Pulumi {
    private static final Gson GSON = new Gson();
    private static Map<String, String> env;

    private static final class Program {
        String mainClass;
        Map<String, String> env;
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        var results = System.out;
        System.setOut(System.err);
        var failures = new ArrayList<String>();
        for (var program : GSON.fromJson(new InputStreamReader(System.in, StandardCharsets.UTF_8), Program[].class)) {
            env = program.env;
            try {
                Class.forName(program.mainClass).getMethod("main", String[].class).invoke(null, (Object) args);
                failures.add(null);
            } catch (InvocationTargetException error) {
                failures.add(error.getCause().toString());
            }
        }
        results.println(GSON.toJson(failures));
        System.exit(0);
    }

    public static void run(Consumer<Context> stack) {
        var config = GSON.fromJson(env.get("PULUMI_CONFIG"), new TypeToken<Map<String, String>>() {});
        var secretKeys = GSON.fromJson(env.get("PULUMI_CONFIG_SECRET_KEYS"), new TypeToken<List<String>>() {});
        var settings = InlineDeploymentSettings.builder()
            .monitorAddr(env.get("PULUMI_MONITOR"))
            .engineAddr(env.get("PULUMI_ENGINE"))
            .organization(env.get("PULUMI_ORGANIZATION"))
            .project(env.get("PULUMI_PROJECT"))
            .stack(env.get("PULUMI_STACK"))
            .config(ImmutableMap.copyOf(config))
            .configSecretKeys(ImmutableSet.copyOf(secretKeys))
            .build();
        int status = PulumiInternal.fromInline(settings, StackOptions.Empty).runAsync(stack).orTimeout(2, TimeUnit.MINUTES).join();
        if (status != 0) {
            throw new IllegalStateException("the program ended with status " + status);
        }
    }
}
