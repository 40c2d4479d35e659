package dev.clinker.service.job.store;

/**
 * Where in a store an output goes once its job has succeeded.
 *
 * @param key the object's key; or if {@code isPrefix}, what comes before each file's path
 */
public record Delivery(String store, String key, boolean isPrefix, boolean overwrite) {

    public String keyFor(String path) {
        return isPrefix ? key + path : key;
    }
}
