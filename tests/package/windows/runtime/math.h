// All that Southpaw's headers need of the Windows SDK. The compiler has the other standard headers.
float sqrtf(float value);
