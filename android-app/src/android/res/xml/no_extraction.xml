<?xml version="1.0" encoding="utf-8"?>
<!-- A copy of the journal and the token would be a second phone under the same name, which could send a task again. -->
<data-extraction-rules>
  <cloud-backup>
    <exclude domain="database" path="." />
    <exclude domain="sharedpref" path="." />
  </cloud-backup>
  <device-transfer>
    <exclude domain="database" path="." />
    <exclude domain="sharedpref" path="." />
  </device-transfer>
</data-extraction-rules>
